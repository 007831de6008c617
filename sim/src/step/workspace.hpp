#pragma once

#include <cstdint>
#include <optional>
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

/// An awake body, and one near it that is not both awake and dynamic. Both are indices: resting bodies are enlisted in
/// whatever order the tree gives, so their positions must decide nothing.
struct Neighbour {
  std::uint32_t mover = 0;
  std::uint32_t index = 0;

  friend constexpr auto operator<=>(Neighbour, Neighbour) = default;
};

struct Mood {
  bool sleepy = false;
  bool lost = false;
  bool kinematic = false;
};

/// What one thread has to itself.
struct alignas(cache_line) Scratch {
  std::vector<std::uint32_t> nearby;
  std::vector<PieceHit> hits;
  /// The hits of the bodies whose grounds were needed, and for each awake body where its own are.
  std::vector<PieceHit> ground_hits;
  std::vector<std::optional<std::pair<std::uint32_t, std::uint32_t>>> ground_hits_of;
  ContactMaker contact_maker;
  /// These are sorted once all threads' are together.
  std::vector<Neighbour> grounds;
  std::vector<ContactEvent> events;
  /// The sensor comes first.
  std::vector<Link> sensor_pairs;
};

/// Kept between steps only to save allocations and searches. No result depends on what it holds when a step begins.
struct Workspace {
  std::vector<Scratch> scratches;
  std::vector<Participant> participants;
  /// By body index. An entry is right only if the participant that it names has that index.
  std::vector<std::uint32_t> participant_of;
  /// One for each awake body.
  std::vector<PairCache::Mover> movers;
  std::vector<Bounds> still_bounds;
  std::vector<Outcome> outcomes;
  /// What has been added to its travel to keep it out of the ground.
  std::vector<Vector3> lifts;
  std::vector<GridBox> swept_boxes;
  /// How much further it moves than the share of its thickness from which it is fast.
  std::vector<Fixed> haste;
  std::vector<Mood> moods;

  PairCache pair_cache;
  std::vector<Neighbour> neighbours;
  Collector<Neighbour> neighbour_collector;
  std::vector<PairKey> resting_pairs;
  std::vector<std::uint32_t> to_wake;
  /// Pairs that a joint keeps from colliding, in order.
  std::vector<PairKey> joined;
  std::vector<Link> solid_pairs;
  Collector<Link> pair_collector;
  /// A dynamic body and each static or kinematic one near it, in order.
  std::vector<Neighbour> grounds;
  Collector<Contact> contact_collector;
  /// One for each of the world's contacts.
  std::vector<ContactLink> links;
  /// One for each of its awake joints.
  std::vector<JointLink> joint_links;
  Collector<BrokenJoint> broken_collector;
  Islands islands;
  Solver solver;

  /// The positions of the fast bodies.
  std::vector<std::uint32_t> fast;
  Collector<std::uint32_t> fast_collector;
  std::vector<Link> fast_pairs;
  Collector<Link> fast_pair_collector;
  std::vector<Carry> carries;
  std::vector<Overlap> next_overlaps;
  std::vector<std::uint8_t> restless;
};

}  // namespace pawl
