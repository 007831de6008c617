// What platforms, pads and plates need to know of bodies and their contacts, beyond World's own functions.
#pragma once

#include <vector>

#include "pawl/sim/world.hpp"

namespace pawl {

[[nodiscard]] std::uint32_t layers_of(const World& world, BodyId body);
/// The furthest that its surface lies from its centre of mass, or a little more.
[[nodiscard]] Fixed reach_of(const World& world, BodyId body);
[[nodiscard]] Fixed gravity_scale_of(const World& world, BodyId body);
/// The y of its lowest point.
[[nodiscard]] Fixed bottom_of(const World& world, BodyId body);

/// Whether the solver holds two bodies apart, awake or asleep. They are given by index.
[[nodiscard]] bool have_contact(const World& world, std::uint32_t first, std::uint32_t second);

struct Load {
  /// In kilograms under the world's gravity.
  Scaled weight{};
  /// The body that bears down hardest.
  BodyId heaviest{};
};

/// What presses down on a body, through the bodies on these layers that touch it.
[[nodiscard]] Load load_on(const World& world, BodyId body, std::uint32_t mask);

/// The dynamic bodies that joints tie to one, itself included.
struct Assembly {
  std::vector<BodyId> bodies{};
  /// A joint ties it to the world, or to a body that is not dynamic.
  bool anchored = false;
};

[[nodiscard]] Assembly assembly_of(const World& world, BodyId body);
[[nodiscard]] bool has_joints(const World& world, BodyId body);

}  // namespace pawl
