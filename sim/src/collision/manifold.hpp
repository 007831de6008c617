// The narrow phase: where two placed shapes touch, or nearly do.
#pragma once

#include <array>
#include <cstddef>
#include <span>

#include "geometry/core.hpp"

namespace pawl {

inline constexpr std::size_t max_points = 4;

struct PlacedCore {
  const Core& core;
  const Vector3& origin;
  const Axes& axes;
};

struct ManifoldPoint {
  /// On each core, in its shape's own frame.
  Vector3 on_first{};
  Vector3 on_second{};
  /// Between the surfaces, along the normal; negative when they overlap.
  Fixed gap{};
};

struct Manifold {
  /// In world axes, from the first shape towards the second.
  Vector3 normal{};
  std::array<ManifoldPoint, max_points> points{};
  std::size_t count = 0;

  void add(const ManifoldPoint& point) { points[count++] = point; }
  [[nodiscard]] std::span<const ManifoldPoint> used() const { return {points.data(), count}; }
};

struct Tolerances {
  /// Points further apart than this are of no interest.
  Fixed margin{};
  Fixed slop{};
};

/// Fills an empty manifold, or leaves it empty if the shapes are beyond the margin.
void collide(const PlacedCore& first, const PlacedCore& second, const Tolerances& tolerances, Manifold& manifold);

}  // namespace pawl
