// The phases of a step. Those that threads share write only what belongs to the body, pair or contact in hand.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "step/workspace.hpp"

namespace pawl {

inline void enter_phase(const Execution& execution, std::string_view phase) {
  if (execution.profiler != nullptr) {
    execution.profiler->enter(phase);
  }
}

class Step {
 public:
  Step(World& world, Workspace& workspace, const Execution& execution);

  void run();

 private:
  void begin(std::string_view phase) const { enter_phase(execution_, phase); }
  void solve();
  [[nodiscard]] Link link_for(PairKey pair) const {
    return {work_.participant_of[first_of(pair)], work_.participant_of[second_of(pair)]};
  }
  [[nodiscard]] PairKey key_for(Link link) const {
    return pair_of(work_.participants[link.first].index, work_.participants[link.second].index);
  }

  // participants.cpp
  void gather_awake_bodies();
  void enter(Participant& body, std::uint32_t index, const Vector3& position, const Quaternion& rotation) const;
  void enter_awake(std::size_t position);
  void foresee(std::size_t position, const Vector3& gravity_gain);
  std::uint32_t enlist(std::uint32_t index);

  // find_pairs.cpp
  void find_neighbours(std::uint32_t mover, const GridBox& box, Scratch& scratch, std::vector<Neighbour>& found) const;
  void find_resting_pairs();
  bool wake_touched_islands();
  void find_pairs();
  void sort_pair(Link link, bool joined, Scratch& scratch, std::vector<Link>& solid) const;

  // find_contacts.cpp
  void update_contacts();
  void update_pairs(Portion portion, std::vector<Contact>& next);
  void link_contacts();

  // pair_hits.cpp
  void find_pair_hits(Link link, const Vector3& last_normal, Scratch& scratch) const;
  void add_hits(const Participant& first, const Participant& second, std::vector<PieceHit>& hits,
                const Vector3& last_normal = {}) const;
  std::span<const PieceHit> ground_hits_of(std::uint32_t mover, Scratch& scratch) const;

  // joints.cpp
  void wake_towed_islands();
  void link_joints();
  void settle_joints();
  void settle_joint(std::size_t position, std::vector<BrokenJoint>& broken);
  void break_joints();
  [[nodiscard]] bool is_overrun(const Participant& a, const Participant& b) const;

  // integrate.cpp
  void plan_travel();
  [[nodiscard]] bool is_any_crushed();
  void resist_crushing();
  void move_bodies();
  void move_body(std::size_t position);

  // sweeps.cpp
  void sweep_fast_bodies();
  void find_fast_bodies();
  void find_fast_pairs();
  void find_fast_resting_pairs();
  [[nodiscard]] bool may_stop(Link link) const;
  void drop_blocked_carries();
  bool hold_back(Link link);

  // sensors.cpp
  void update_sensors();

  // reports.cpp
  void report_contacts();
  void report_pair(std::size_t start, std::size_t end, std::vector<ContactEvent>& events);
  void remove_lost_bodies();

  // sleep.cpp
  void update_sleep();
  Mood update_mood(std::size_t position, std::uint32_t ticks_to_sleep);
  void put_to_rest();

  const World& world_;
  WorldState& state_;
  Workspace& work_;
  const Execution& execution_;
  Team team_;
  Fixed seconds_;
  Fixed gravity_margin_;
};

}  // namespace pawl
