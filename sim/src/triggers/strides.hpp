// What the last step did to the bodies that were awake in it. Only the phases that follow it may ask.
#pragma once

#include <vector>

#include "pawl/sim/world.hpp"

namespace pawl {

/// The way that a body's centre of mass went.
struct Stride {
  BodyId body{};
  Vector3 from{};
  Vector3 to{};
  Fixed reach{};
  std::uint32_t layers = 0;
  bool dynamic = false;
};

/// In order of body.
std::vector<Stride> strides_of(const World& world);

/// The indices of the bodies that bear on another or are borne, where a dynamic one of the two is awake. They repeat.
std::vector<std::uint32_t> bodies_in_awake_contact(const World& world);

}  // namespace pawl
