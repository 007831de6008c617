// The part of a shape that is in a pool.
#pragma once

#include <cstdint>
#include <optional>

#include "geometry/geometry.hpp"
#include "water/surface.hpp"

namespace pawl {

struct Immersion {
  Scaled volume{};
  /// In the world.
  Vector3 centre{};
  /// Of the piece's lowest point.
  Fixed draft{};
  /// Out of the surface.
  Vector3 up{0, 1, 0};
  /// At the centre.
  Vector3 flow{};
  /// The angular velocity of the surface, if that passes through the piece.
  Vector3 tilting{};
  /// The surface passes through the piece.
  bool awash = false;
};

/// For one solid piece of a shape that is at `frame`. Empty if it is dry.
std::optional<Immersion> immersion_of(const Geometry& geometry, std::uint32_t index, const Placement& frame,
                                      const Surface& surface);

/// The bounds of a shape's solid pieces. They are tight in y.
Bounds upright_bounds_of(const Geometry& geometry, const Placement& frame);

}  // namespace pawl
