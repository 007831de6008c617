// The phases of a step, and the buffers that they share.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "collision/pair_cache.hpp"
#include "dynamics/contact_update.hpp"
#include "dynamics/islands.hpp"
#include "solver/solver.hpp"
#include "world/state.hpp"

namespace pawl {

/// A fast kinematic body met a dynamic one at this time, and takes it along from then on.
struct Carry {
  std::uint32_t load = 0;
  std::uint32_t carrier = 0;
  Fixed time{};
};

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
  std::vector<Link> solid_pairs;
  std::vector<PieceHit> hits;
  /// A dynamic body and each static or kinematic one near it, in order.
  std::vector<Link> grounds;
  /// The hits of the bodies whose grounds were needed, and for each participant where its own are.
  std::vector<PieceHit> ground_hits;
  std::vector<std::optional<std::pair<std::size_t, std::size_t>>> ground_hits_of;
  ContactMaker contact_maker;
  std::vector<Contact> next_contacts;
  /// One for each of the world's contacts.
  std::vector<Link> links;
  /// One for each of its awake joints.
  std::vector<JointLink> joint_links;
  Islands islands;
  Solver solver;
  std::vector<Outcome> outcomes;
  /// What has been added to each awake body's travel to keep it out of the ground.
  std::vector<Vector3> lifts;
  std::vector<std::uint32_t> fast;
  std::vector<GridBox> swept_boxes;
  FlatTree swept_tree;
  std::vector<Link> fast_pairs;
  std::vector<Carry> carries;
  /// The sensor comes first.
  std::vector<Link> sensor_pairs;
  std::vector<Overlap> next_overlaps;
  std::vector<std::uint8_t> restless;
};

class Step {
 public:
  Step(World& world, Workspace& workspace);

  void run(const Execution& execution);

 private:
  void find_islands();
  void solve(const Execution& execution);

  // participants.cpp
  void gather_awake_bodies();
  Participant& enter(std::uint32_t index, const Vector3& position, const Quaternion& rotation);
  std::uint32_t enlist(std::uint32_t index);

  // find_contacts.cpp
  void find_pairs();
  bool wake_touched_islands();
  void sort_pairs();
  void update_contacts();

  // pair_hits.cpp
  void find_pair_hits(Link link);
  void add_hits(const Participant& first, const Participant& second, std::vector<PieceHit>& hits) const;
  std::span<const PieceHit> ground_hits_of(std::uint32_t mover);

  // joints.cpp
  void wake_towed_islands();
  void link_joints();
  void settle_joints();
  void break_joints();
  [[nodiscard]] bool may_touch(const Participant& a, const Participant& b) const;

  // integrate.cpp
  void plan_travel();
  void resist_crushing();
  void move_bodies();

  // sweeps.cpp
  void sweep_fast_bodies();
  void drop_blocked_carries();
  void find_fast_pairs();
  bool hold_back(Link link);

  // sensors.cpp
  void update_sensors();

  // reports.cpp
  void report_contacts();
  void remove_lost_bodies();

  // sleep.cpp
  void update_sleep();
  void put_to_rest();

  const World& world_;
  WorldState& state_;
  Workspace& work_;
  Fixed seconds_;
  Fixed gravity_margin_;
};

}  // namespace pawl
