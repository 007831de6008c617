// The phases of a step, and the buffers that they share.
#pragma once

#include <cstdint>
#include <vector>

#include "collision/pair_cache.hpp"
#include "dynamics/islands.hpp"
#include "solver/contact_solver.hpp"
#include "world/state.hpp"

namespace pawl {

/// Kept between steps only to save allocations and searches. No result depends on what it holds when a step begins.
struct Workspace {
  std::vector<Participant> participants;
  /// By body index. An entry is right only if the participant that it names has that index.
  std::vector<std::uint32_t> participant_of;
  std::vector<PairCache::Mover> movers;
  PairCache pair_cache;
  std::vector<std::uint32_t> nearby;
  std::vector<PairKey> resting_pairs;
  std::vector<PairKey> pairs;
  std::vector<std::uint32_t> to_wake;
  std::vector<Contact> next_contacts;
  /// One for each of the world's contacts.
  std::vector<Link> links;
  Islands islands;
  ContactSolver solver;
  std::vector<std::uint8_t> restless;
};

class Step {
 public:
  Step(WorldState& state, Workspace& workspace);

  void run(const Execution& execution);

 private:
  void apply_actions();

  // participants.cpp
  void gather_awake_bodies();
  void place(Participant& participant, const Vector3& position, const Quaternion& rotation) const;
  std::uint32_t enlist(std::uint32_t index);

  // find_contacts.cpp
  void find_pairs();
  bool wake_touched_islands();
  void update_contacts();

  // integrate.cpp
  void move_bodies();

  // reports.cpp
  void report_contacts();
  void remove_lost_bodies();

  // sleep.cpp
  void update_sleep();
  void put_to_rest();

  WorldState& state_;
  Workspace& work_;
  Fixed seconds_;
  Fixed gravity_margin_;
};

}  // namespace pawl
