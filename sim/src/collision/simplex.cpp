#include "collision/simplex.hpp"

#include <optional>

namespace pawl {
namespace {

using detail::narrowed_alike;
using detail::product;

const Lattice3& point_of(const Simplex& simplex, std::size_t index) { return simplex.points[index].point; }

Nearest towards(const Lattice3& direction, const Lattice3& point) {
  const Vector3 unit =
      unit_along({detail::as_fixed(direction.x), detail::as_fixed(direction.y), detail::as_fixed(direction.z)});
  const Fixed height = height_of(point, unit);
  return {.direction = height < 0 ? -unit : unit, .distance = abs(height)};
}

Nearest on_vertex(const Simplex& simplex, std::size_t index) {
  Nearest nearest = towards(point_of(simplex, index), point_of(simplex, index));
  nearest.weights[index] = 1;
  return nearest;
}

Nearest on_edge(const Simplex& simplex, std::size_t first, std::size_t second) {
  const Lattice3& a = point_of(simplex, first);
  const Lattice3& b = point_of(simplex, second);
  const auto of_a = static_cast<std::int64_t>(lattice_dot(b, b - a).low);
  const auto of_b = static_cast<std::int64_t>(lattice_dot(a, a - b).low);
  if (of_a <= 0 || of_b <= 0) {
    return on_vertex(simplex, of_b <= 0 ? first : second);
  }
  const auto [x, y, z] =
      narrowed_alike<3>({product(a.x, of_a) + product(b.x, of_b), product(a.y, of_a) + product(b.y, of_b),
                         product(a.z, of_a) + product(b.z, of_b)});
  Nearest nearest = towards({x, y, z}, a);
  nearest.weights[first] = of_a;
  nearest.weights[second] = of_b;
  return nearest;
}

/// The true nearest part is the one whose direction leaves the whole simplex furthest away. Comparing the parts'
/// distances instead would be lost in rounding, since those differ only in the second order.
void keep_nearer(std::optional<Nearest>& best, const Nearest& other, const Simplex& simplex) {
  const auto clearance = [&](const Nearest& nearest) {
    Fixed least = Fixed::max();
    for (std::size_t index = 0; index < simplex.count; ++index) {
      least = std::min(least, height_of(point_of(simplex, index), nearest.direction));
    }
    return least;
  };
  if (!best || clearance(other) > clearance(*best)) {
    best = other;
  }
}

Nearest on_triangle(const Simplex& simplex, const std::array<std::size_t, 3>& corners) {
  const Lattice3& a = point_of(simplex, corners[0]);
  const Lattice3& b = point_of(simplex, corners[1]);
  const Lattice3& c = point_of(simplex, corners[2]);
  const Lattice3 normal = lattice_cross(b - a, c - a);
  const std::array areas{lattice_dot(lattice_cross(b, c), normal), lattice_dot(lattice_cross(c, a), normal),
                         lattice_dot(lattice_cross(a, b), normal)};
  std::optional<Nearest> best;
  for (std::size_t corner = 0; corner < 3; ++corner) {
    if (sign_of(areas[corner]) <= 0) {
      keep_nearer(best, on_edge(simplex, corners[(corner + 1) % 3], corners[(corner + 2) % 3]), simplex);
    }
  }
  if (best) {
    return *best;
  }
  Nearest nearest = towards(normal, a);
  const auto weights = narrowed_alike(areas);
  for (std::size_t corner = 0; corner < 3; ++corner) {
    nearest.weights[corners[corner]] = std::max<std::int64_t>(weights[corner], 1);
  }
  return nearest;
}

Nearest on_tetrahedron(const Simplex& simplex) {
  std::optional<Nearest> best;
  for (std::size_t apex = 0; apex < 4; ++apex) {
    const std::array corners{(apex + 1) % 4, (apex + 2) % 4, (apex + 3) % 4};
    const Lattice3& a = point_of(simplex, corners[0]);
    const Lattice3 normal = lattice_cross(point_of(simplex, corners[1]) - a, point_of(simplex, corners[2]) - a);
    const int apex_side = sign_of(lattice_dot(normal, point_of(simplex, apex) - a));
    if (apex_side == 0 || apex_side == sign_of(lattice_dot(normal, a))) {
      keep_nearer(best, on_triangle(simplex, corners), simplex);
    }
  }
  return best.value_or(Nearest{});
}

}  // namespace

Nearest nearest_to_origin(const Simplex& simplex) {
  switch (simplex.count) {
    case 1:
      return on_vertex(simplex, 0);
    case 2:
      return on_edge(simplex, 0, 1);
    case 3:
      return on_triangle(simplex, {0, 1, 2});
    default:
      return on_tetrahedron(simplex);
  }
}

DifferencePoint blended(const Simplex& simplex, const Nearest& nearest) {
  std::int64_t total = 0;
  for (const std::int64_t weight : nearest.weights) {
    total += weight;
  }
  // From the first point, so that a coordinate that all share stays exact.
  const DifferencePoint& base = simplex.points[0];
  DifferencePoint mean = base;
  for (std::size_t index = 1; index < simplex.count; ++index) {
    const Fixed share = Fixed::from_raw(nearest.weights[index]) / Fixed::from_raw(total);
    mean.on_first += (simplex.points[index].on_first - base.on_first) * share;
    mean.on_second += (simplex.points[index].on_second - base.on_second) * share;
  }
  return mean;
}

}  // namespace pawl
