// The ways in which a character moves itself. Each acts before the bodies move, mostly by bounded forces, so that
// pushing, weight and crushing are the solver's work.
#pragma once

#include <span>

#include "characters/terrain.hpp"

namespace pawl::walking {

/// The water that a character is in. On land, all is 0.
struct Immersion {
  /// Of its feet.
  Fixed depth{};
  Vector3 flow{};
  /// The share of its weight that the water bears.
  Fixed borne{};
};

Immersion immersion_of(const Walker& walker);
bool swims(const Walker& walker, const Immersion& immersion, bool has_ground);

/// On the stride's ground.
void go_on_foot(Walker& walker, const Terrain& terrain, std::span<const Surface> surfaces, const Immersion& immersion);
void leap(Walker& walker, const Surface& ground);
void fly(Walker& walker, std::span<const Surface> surfaces);
void swim(Walker& walker, std::span<const Surface> surfaces, const Immersion& immersion);
/// Returns false, and does nothing, if there is no bank to climb.
bool climb_out(Walker& walker, const Terrain& terrain, std::span<const Surface> surfaces, const Immersion& immersion);

}  // namespace pawl::walking
