// The narrow phase: where two placed pieces touch, or nearly do.
#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <utility>

#include "geometry/core.hpp"

namespace pawl {

inline constexpr std::size_t max_points = 4;

enum class Side : std::uint8_t { first, second, neither };

constexpr Side opposite(Side side) {
  return side == Side::neither ? side : (side == Side::first ? Side::second : Side::first);
}

struct PlacedCore {
  const Core& core;
  const Placement& placement;
};

struct ManifoldPoint {
  /// On each core, in its own frame.
  Vector3 on_first{};
  Vector3 on_second{};
  /// Between the surfaces, along the normal; negative when they overlap.
  Fixed gap{};

  [[nodiscard]] const Vector3& on(Side side) const { return side == Side::first ? on_first : on_second; }
  Vector3& on(Side side) { return side == Side::first ? on_first : on_second; }
};

struct Manifold {
  /// In world axes, from the first piece towards the second.
  Vector3 normal{};
  std::array<ManifoldPoint, max_points> points{};
  std::size_t count = 0;
  /// Whose face the normal is that of.
  Side face = Side::neither;

  void add(const ManifoldPoint& point) { points[count++] = point; }
  [[nodiscard]] std::span<const ManifoldPoint> used() const { return {points.data(), count}; }
  std::span<ManifoldPoint> used() { return {points.data(), count}; }
  [[nodiscard]] Vector3 normal_out_of(Side side) const { return side == Side::first ? normal : -normal; }
  [[nodiscard]] Fixed smallest_gap() const { return std::ranges::min(used(), {}, &ManifoldPoint::gap).gap; }

  void swap_sides() {
    normal = -normal;
    face = opposite(face);
    for (ManifoldPoint& point : used()) {
      std::swap(point.on_first, point.on_second);
    }
  }
};

struct Tolerances {
  /// Points further apart than this are of no interest.
  Fixed margin{};
  Fixed slop{};
  /// The normal that the pair last had, in the manifold's axes; zero if unknown.
  Vector3 last_normal{};
  /// A gap above this need only be found roughly.
  Fixed rough_above = Fixed::max();
};

/// Fills an empty manifold. It stays empty beyond the margin, and for boxes whose separating face has nothing over
/// it; then `face` is set. Where faces of both pieces would do, that of `preferred` gives the normal.
void collide(const PlacedCore& first, const PlacedCore& second, Side preferred, const Tolerances& tolerances,
             Manifold& manifold);

/// As if the only way out of the first were through the face with this normal, in its own frame.
void collide_through_face(const PlacedCore& first, const Vector3& normal, const PlacedCore& second,
                          const Tolerances& tolerances, Manifold& manifold);

}  // namespace pawl
