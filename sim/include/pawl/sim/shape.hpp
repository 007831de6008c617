// Shapes, in metres. Each is centred on its body's origin, and round ones stand along y.
#pragma once

#include <variant>

#include "pawl/sim/vector.hpp"

namespace pawl {

struct Box {
  Vector3 size{1, 1, 1};

  friend bool operator==(const Box&, const Box&) = default;
};

struct Sphere {
  Fixed radius = 0.5_fx;

  friend bool operator==(const Sphere&, const Sphere&) = default;
};

struct Capsule {
  Fixed radius = 0.25_fx;
  /// Tip to tip, so at least twice the radius.
  Fixed height = 1;

  friend bool operator==(const Capsule&, const Capsule&) = default;
};

using Shape = std::variant<Box, Sphere, Capsule>;

/// The size of the shape's bounding box, in its own frame.
Vector3 size_of(const Shape& shape);

}  // namespace pawl
