#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "solver/joint_rows.hpp"
#include "solver/kernels.hpp"
#include "solver/rows.hpp"

namespace pawl {

/// A joint's two bodies, as positions among the participants. The world stands as a second mention of b.
struct JointLink : Link {
  const JointProperties* properties = nullptr;

  [[nodiscard]] bool to_world() const { return first == second; }
};

/// The joints' part of each substep. It keeps only buffers from one step to the next.
class JointSolver {
 public:
  struct Problem {
    std::span<const Participant> participants;
    std::span<const JointLink> links;
    std::span<Joint> joints;
    std::uint32_t tick_rate;
  };

  /// The whole bits that an island needs for this joint's sake.
  static int range_bits(const Problem& problem, std::size_t joint);
  /// How many places among the bodies' words it needs for stand-ins.
  static std::size_t stand_in_count(const Problem& problem);

  /// The bodies are loaded, and the stand-ins' places follow theirs.
  void prepare(const Problem& problem, std::span<const SolverBody> bodies, const BodyArrays& arrays,
               const JointKernel& kernel);
  // Each comes before the contacts' own pass.
  void push();
  void turn_and_relax();
  void store_results() const;

  /// Null unless the substeps turned this participant.
  [[nodiscard]] const Holder* turned(std::size_t participant) const;
  [[nodiscard]] const JointArrays& arrays() const { return arrays_; }

 private:
  struct Run {
    std::span<JointBlock> blocks{};
    bool crowded = false;
  };

  void gather_holders(const Problem& problem, std::span<const SolverBody> bodies);
  const Holder& add_stand_in(const Participant* body, Vector3& anchor, const Holder& other);
  void prepare_turning_blocks(const Substep& substep);
  void colour(const Problem& problem);
  void prepare_blocks(const Problem& problem, const Substep& substep);
  void pass(JointKernel::Solve JointKernel::* solve) const;

  const JointKernel* kernel_ = nullptr;
  JointArrays arrays_;
  std::vector<std::int32_t> rotations_;
  /// It never grows during a step, since the lanes point into it.
  std::vector<Holder> holders_;
  std::vector<const Holder*> holder_of_;
  std::int32_t next_offset_ = 0;
  std::vector<JointLane> lanes_;
  /// For each participant, one bit for each colour that it has.
  std::vector<std::uint64_t> taken_;
  /// Each joint's colour, kind and position, packed so that they sort in that order.
  std::vector<std::uint64_t> order_;
  std::vector<JointBlock> blocks_;
  std::vector<Run> runs_;
  std::vector<TurningBlock> turning_blocks_;
};

}  // namespace pawl
