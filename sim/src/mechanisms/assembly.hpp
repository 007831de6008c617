// Finding a solution with no good guess: for a step's new constraints, or where a branch has ended.
#pragma once

#include "mechanisms/descent.hpp"

namespace pawl::mechanisms {

/// Meets one constraint at a time, and for each moves as few and as new things as will do.
class Assembly {
 public:
  /// Movers from `first_new` to before `end` have just appeared. The posture meets the constraints that are given.
  Assembly(const Program& program, std::vector<ConstraintIndex> constraints, Posture posture, MoverIndex first_new,
           MoverIndex end, Precise time, Work& work);

  /// Returns whether it found a posture that meets this one too.
  bool add(ConstraintIndex constraint);
  /// The same, where the posture does not even meet the others.
  bool repair(ConstraintIndex constraint);
  /// If a strict inequality that was added has equal sides, looks for a branch on which it has not.
  void leave_boundary(ConstraintIndex constraint);

  [[nodiscard]] const Posture& posture() const { return posture_; }
  [[nodiscard]] std::span<const ConstraintIndex> constraints() const { return constraints_; }

 private:
  using Group = std::vector<MoverIndex>;

  [[nodiscard]] Equations equations_for(const Group& group, Freedom freedom) const;
  /// Ever larger groups about a constraint, of movers from `first` on.
  [[nodiscard]] std::vector<Group> groups_about(ConstraintIndex constraint, MoverIndex first) const;
  /// The best of so many descents, each after throwing the group about.
  Attempt restart(Equations& equations, const Group& group, int count);
  [[nodiscard]] Posture shaken(const Group& group, int attempt, bool deep);
  bool place_new_movers(ConstraintIndex constraint);
  bool move_few(ConstraintIndex constraint);
  /// Returns whether the constraints are then met exactly.
  bool move_first_that_will_do(std::span<const Group> groups);
  bool move_any(ConstraintIndex constraint);

  const Program& program_;
  std::vector<ConstraintIndex> constraints_;
  Posture posture_;
  MoverIndex first_new_;
  MoverIndex end_;
  Precise time_;
  Work& work_;
  Random random_;
};

}  // namespace pawl::mechanisms
