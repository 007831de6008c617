// What platforms, pads and plates need to know of bodies and their contacts, beyond World's own functions.
#pragma once

#include <span>

#include "pawl/sim/world.hpp"

namespace pawl {

[[nodiscard]] std::uint32_t layers_of(const World& world, BodyId body);
/// The furthest that its surface lies from its centre of mass, or a little more.
[[nodiscard]] Fixed reach_of(const World& world, BodyId body);
[[nodiscard]] Fixed gravity_scale_of(const World& world, BodyId body);
/// The y of its lowest point.
[[nodiscard]] Fixed bottom_of(const World& world, BodyId body);

struct Burden {
  /// In kilograms under the world's gravity.
  Scaled weight{};
  /// The body that bears down hardest.
  BodyId heaviest{};
};

/// What presses down on a body, through the bodies on these layers that touch it.
[[nodiscard]] Burden burden_on(const World& world, BodyId body, std::uint32_t mask);

/// Whether a joint ties any of these to the world, or to a body that is not dynamic.
[[nodiscard]] bool is_anchored(const World& world, std::span<const BodyId> bodies);

}  // namespace pawl
