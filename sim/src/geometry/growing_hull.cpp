#include "geometry/growing_hull.hpp"

#include <algorithm>

namespace pawl {

GrowingHull::GrowingHull(const std::array<Lattice3, 4>& tetrahedron) {
  for (const Lattice3& point : tetrahedron) {
    points_.push_back(point);
  }
  const auto& [a, b, c, d] = tetrahedron;
  const bool apex_above = sign_of(lattice_dot(lattice_cross(b - a, c - a), d - a)) > 0;
  const std::uint32_t left = apex_above ? 2 : 1;
  const std::uint32_t right = 3 - left;
  for (const Triangle& corners :
       {Triangle{0, left, right}, Triangle{left, 0, 3}, Triangle{right, left, 3}, Triangle{0, right, 3}}) {
    add_face(corners);
  }
}

void GrowingHull::add_face(const Triangle& corners) {
  const Lattice3& first = points_[corners[0]];
  const Lattice3 exact_normal = lattice_cross(points_[corners[1]] - first, points_[corners[2]] - first);
  const Vector3 normal = direction_of(exact_normal);
  faces_.push_back(
      {.corners = corners, .exact_normal = exact_normal, .normal = normal, .offset = height_of(first, normal)});
}

bool GrowingHull::add(const Lattice3& point) {
  horizon_.clear();
  for (Face& face : faces_) {
    if (!face.alive || sign_of(lattice_dot(face.exact_normal, point - points_[face.corners[0]])) <= 0) {
      continue;
    }
    face.alive = false;
    // An edge between two covered faces turns up once in each direction, and cancels.
    for (std::size_t side = 0; side < 3; ++side) {
      const std::uint32_t from = face.corners[side];
      const std::uint32_t to = face.corners[(side + 1) % 3];
      if (auto twin = std::ranges::find(horizon_, std::pair(to, from)); twin != horizon_.end()) {
        *twin = horizon_[horizon_.size() - 1];
        horizon_.pop_back();
      } else {
        horizon_.push_back({from, to});
      }
    }
  }
  if (horizon_.empty()) {
    return false;
  }
  points_.push_back(point);
  for (const auto& [from, to] : horizon_) {
    add_face({from, to, static_cast<std::uint32_t>(points_.size() - 1)});
  }
  return true;
}

}  // namespace pawl
