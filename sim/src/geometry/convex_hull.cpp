// Quickhull (Barber, Dobkin and Huhdanpaa, 1996) on a lattice, always taking the furthest point next.
#include "geometry/convex_hull.hpp"

#include <map>
#include <numeric>

#include "geometry/growing_hull.hpp"
#include "tuning.hpp"

namespace pawl {
namespace {

template <class Score>
std::size_t best_of(const std::vector<Lattice3>& points, const Score& score) {
  std::size_t best = 0;
  auto best_score = score(points[0]);
  for (std::size_t index = 1; index < points.size(); ++index) {
    if (const auto value = score(points[index]); best_score < value) {
      best = index;
      best_score = value;
    }
  }
  return best;
}

/// Four points that are far from lying in one plane, if there are any.
std::optional<std::vector<std::size_t>> first_tetrahedron(const std::vector<Lattice3>& points) {
  const auto square = [](const Lattice3& v) { return lattice_dot(v, v); };
  const std::size_t a = best_of(points, square);
  const std::size_t b = best_of(points, [&](const Lattice3& p) { return square(p - points[a]); });
  const auto normal_with = [&](const Lattice3& p) { return lattice_cross(points[b] - points[a], p - points[a]); };
  const std::size_t c = best_of(points, [&](const Lattice3& p) { return square(normal_with(p)); });
  const Lattice3 normal = normal_with(points[c]);
  const auto height = [&](const Lattice3& p) {
    return std::max(lattice_dot(normal, p - points[a]), lattice_dot(normal, points[a] - p));
  };
  const std::size_t d = best_of(points, height);
  if (sign_of(height(points[d])) == 0) {
    return std::nullopt;
  }
  return std::vector{a, b, c, d};
}

/// Adds points until none is more than `flatness` outside. `taken` says which input each of the hull's points is.
void grow(GrowingHull& hull, const std::vector<Lattice3>& points, Fixed flatness, std::vector<std::size_t>& taken) {
  struct Outsider {
    std::size_t point = 0;
    std::size_t face = 0;
    Fixed height{};
  };
  const auto assign = [&](Outsider& outsider, std::size_t first_face) {
    outsider.height = 0;
    for (std::size_t index = first_face; index < hull.faces().size(); ++index) {
      const GrowingHull::Face& face = hull.faces()[index];
      if (const Fixed height = height_of(points[outsider.point], face.normal) - face.offset; height > outsider.height) {
        outsider = {outsider.point, index, height};
      }
    }
  };
  std::vector<Outsider> outsiders(points.size());
  for (std::size_t index = 0; index < points.size(); ++index) {
    outsiders[index].point = index;
    assign(outsiders[index], 0);
  }
  while (taken.size() < limits::hull_vertices) {
    std::erase_if(outsiders, [flatness](const Outsider& outsider) { return outsider.height <= flatness; });
    if (outsiders.empty()) {
      return;
    }
    Outsider& furthest = *std::ranges::max_element(outsiders, {}, &Outsider::height);
    const std::size_t first_new = hull.faces().size();
    if (hull.add(points[furthest.point])) {
      taken.push_back(furthest.point);
    }
    furthest.height = 0;
    for (Outsider& outsider : outsiders) {
      if (!hull.faces()[outsider.face].alive) {
        assign(outsider, first_new);
      }
    }
  }
}

/// The outline of vertices that lie in one plane, by Andrew's monotone chain.
std::vector<std::uint32_t> outline_of(std::vector<std::uint32_t> members, const std::vector<Vector3>& vertices,
                                      const Vector3& normal) {
  const int axis = largest_axis(abs(normal));
  const int across = normal[axis] > 0 ? next_axis(axis) : next_axis(next_axis(axis));
  const int up = 3 - axis - across;
  std::ranges::sort(members, {}, [&](std::uint32_t index) {
    return std::tuple(vertices[index][across], vertices[index][up], index);
  });
  const auto turns_left = [&](std::uint32_t a, std::uint32_t b, std::uint32_t c) {
    const Vector3 first = vertices[b] - vertices[a];
    const Vector3 second = vertices[c] - vertices[a];
    return detail::product(first[up], second[across]) < detail::product(first[across], second[up]);
  };
  std::vector<std::uint32_t> outline;
  for (int side = 0; side < 2; ++side) {
    const std::size_t start = outline.size();
    for (const std::uint32_t index : members) {
      while (outline.size() >= start + 2 && !turns_left(outline[outline.size() - 2], outline.back(), index)) {
        outline.pop_back();
      }
      outline.push_back(index);
    }
    outline.pop_back();
    std::ranges::reverse(members);
  }
  return outline;
}

/// The largest triangle has the truest normal, so it founds a face and takes in those of its plane.
void join_faces(Polytope& polytope, const std::vector<GrowingHull::Face>& triangles, Fixed flatness) {
  std::vector<std::size_t> order(triangles.size());
  std::iota(order.begin(), order.end(), std::size_t{0});
  const auto area = [&](std::size_t index) {
    return lattice_dot(triangles[index].exact_normal, triangles[index].exact_normal);
  };
  std::ranges::sort(order, std::ranges::greater(), [&](std::size_t index) { return std::pair(area(index), index); });
  std::vector<bool> joined(triangles.size());
  for (const std::size_t founder : order) {
    if (joined[founder]) {
      continue;
    }
    const Vector3& normal = triangles[founder].normal;
    const Fixed offset = dot(support({.kind = Core::Kind::polytope, .polytope = &polytope}, normal), normal);
    std::vector<std::uint32_t> members;
    for (std::uint32_t index = 0; index < polytope.vertices.size(); ++index) {
      if (offset - dot(polytope.vertices[index], normal) <= flatness) {
        members.push_back(index);
      }
    }
    const auto is_member = [&](std::uint32_t index) { return std::ranges::binary_search(members, index); };
    for (std::size_t index = 0; index < triangles.size(); ++index) {
      joined[index] = joined[index] || std::ranges::all_of(polytope.triangles[index], is_member);
    }
    if (auto corners = outline_of(members, polytope.vertices, normal); corners.size() >= 3) {
      polytope.faces.push_back({normal, offset, std::move(corners)});
    }
  }
}

}  // namespace

std::optional<Polytope> convex_hull(std::span<const Vector3> points) {
  if (points.size() < 4) {
    return std::nullopt;
  }
  const Bounds bounds = bounds_of(points);
  const Fixed size = largest_of(bounds.max - bounds.min);
  const Lattice lattice(half(size));
  std::vector<Lattice3> rounded(points.size());
  std::ranges::transform(points, rounded.begin(),
                         [&](const Vector3& point) { return lattice.point(point - centre_of(bounds)); });
  auto taken = first_tetrahedron(rounded);
  if (!taken) {
    return std::nullopt;
  }
  const Fixed flatness = std::clamp(size * tuning::flatness_per_size, tuning::least_flatness, tuning::most_flatness);
  GrowingHull hull({rounded[(*taken)[0]], rounded[(*taken)[1]], rounded[(*taken)[2]], rounded[(*taken)[3]]});
  grow(hull, rounded, std::max<Fixed>(lattice.steps(half(flatness)), 2), *taken);

  Polytope polytope;
  std::vector<GrowingHull::Face> surface;
  std::map<std::uint32_t, std::uint32_t> renumbered;
  for (const GrowingHull::Face& face : hull.faces()) {
    if (!face.alive) {
      continue;
    }
    surface.push_back(face);
    for (std::uint32_t& corner : polytope.triangles.emplace_back(face.corners)) {
      const auto [entry, is_new] = renumbered.try_emplace(corner, static_cast<std::uint32_t>(polytope.vertices.size()));
      if (is_new) {
        polytope.vertices.push_back(points[(*taken)[corner]]);
      }
      corner = entry->second;
    }
  }
  join_faces(polytope, surface, flatness);
  if (polytope.faces.empty()) {
    return std::nullopt;
  }
  return polytope;
}

Fixed thickness_of(const Polytope& polytope) {
  Fixed least = Fixed::max();
  for (const Polytope::Face& face : polytope.faces) {
    const Vector3 opposite = support({.kind = Core::Kind::polytope, .polytope = &polytope}, -face.normal);
    least = std::min(least, face.offset - dot(opposite, face.normal));
  }
  return least;
}

}  // namespace pawl
