#pragma once

#include <cstdint>
#include <span>
#include <utility>

#include "geometry/lattice.hpp"
#include "numbers/small_list.hpp"
#include "pawl/sim/shape.hpp"

namespace pawl {

/// A convex hull that takes one point at a time. Its tests are exact, so no input can make it concave or open.
class GrowingHull {
 public:
  struct Face {
    Triangle corners{};
    Lattice3 exact_normal{};
    Vector3 normal{};
    /// Of its plane along the normal, in lattice steps.
    Fixed offset{};
    bool alive = true;
  };

  /// The points must not lie in one plane.
  explicit GrowingHull(const std::array<Lattice3, 4>& tetrahedron);

  /// Returns false, and changes nothing, unless the point is outside. New faces go at the end; covered ones stay, dead.
  bool add(const Lattice3& point);

  [[nodiscard]] std::span<const Face> faces() const { return faces_; }
  [[nodiscard]] const Lattice3& point(std::uint32_t index) const { return points_[index]; }

 private:
  void add_face(const Triangle& corners);

  /// Enough for the search that finds the depth of an overlap.
  static constexpr std::size_t usual_points = 72;

  SmallList<Lattice3, usual_points> points_;
  SmallList<Face, 4 * usual_points> faces_;
  SmallList<std::pair<std::uint32_t, std::uint32_t>, usual_points> horizon_;
};

}  // namespace pawl
