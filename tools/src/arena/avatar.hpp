// One player's state, and what its legs and hands do.
#pragma once

#include <vector>

#include "arena/intent.hpp"

namespace pawl::arena {

struct Avatar {
  Seat seat{};
  BodyId body{};
  Aim aim{};
  /// What it carries, if the world has such a body.
  BodyId load{};
  /// What holds it to the vehicle that it drives.
  JointId mount{};
  TickNumber next_shove = 0;
  std::uint32_t score = 0;

  void fields(Fields& field);
};

/// Gives the avatar a new body at a free spot.
void respawn(World& world, Avatar& avatar);
bool is_lost(const World& world, const Avatar& avatar);
void move(World& world, const Avatar& avatar, const Wish& wish);

/// The dynamic bodies that its hands can get at, nearest first.
std::vector<BodyId> within_reach(const World& world, const Avatar& avatar);
bool can_lift(const World& world, BodyId body);
/// Pulls the load towards its place, or drops it.
void carry(World& world, Avatar& avatar);
void throw_load(World& world, Avatar& avatar);
/// Returns the bodies that were hit.
std::vector<BodyId> shove(World& world, Avatar& avatar);

}  // namespace pawl::arena
