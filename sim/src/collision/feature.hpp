// The part of a core's surface that faces a direction.
#pragma once

#include <array>
#include <optional>
#include <span>

#include "collision/pair_routines.hpp"
#include "tuning.hpp"

namespace pawl {

/// A point, a line, or a face whose corners go anticlockwise from outside.
struct Feature {
  std::array<Vector3, limits::face_corners> corners{};
  std::size_t count = 0;
  /// Zero unless it is a face.
  Vector3 normal{};
  /// The corners only sample a circle.
  bool round = false;

  [[nodiscard]] std::span<const Vector3> used() const { return {corners.data(), count}; }
};

/// Whether a cap meets a direction with its true rim, rather than with points that keep their places.
inline bool is_tilted(Fixed radius, const Vector3& direction, Fixed slop) {
  return length_bound({direction.x, 0, direction.z}) * radius > tuning::flat_cap_in_slops * slop;
}

/// Of the features that reach the furthest point in a unit direction, the one that faces it most.
Feature feature_towards(const Core& core, const Vector3& direction, Fixed slop);

/// Of the faces whose planes pass within `tolerance` of a point, the normal nearest a direction; zero if there is none.
Vector3 face_normal_at(const Core& core, const Vector3& point, const Vector3& direction, Fixed tolerance);

Feature placed(Feature feature, const Placement& placement);

/// Its straight edge that lies furthest in a direction.
std::optional<Segment> edge_towards(const Feature& feature, const Vector3& direction);

}  // namespace pawl
