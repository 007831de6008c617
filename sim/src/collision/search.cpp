// The distance by Gilbert, Johnson and Keerthi (1988), and the depth by van den Bergen's expanding polytope (2001).
// Both work on a lattice scaled to the pair, so that no sign is ever wrong, however flat a simplex is.
#include "collision/search.hpp"

#include <optional>

#include "collision/simplex.hpp"
#include "geometry/growing_hull.hpp"
#include "tuning.hpp"

namespace pawl {
namespace {

/// Closer than this many lattice steps, a direction between two points is mostly rounding.
constexpr Fixed touching_steps = 64;

class Search {
 public:
  Search(const Core& first, const Piece& second, const SearchLimits& limits)
      : first_(first),
        second_(second),
        limits_(limits),
        start_(second.placement.to_world(second.core.centre) - first.centre),
        lattice_(largest_of(abs(start_) + first.half_size) + length_bound(second.core.half_size)) {
    const bool curved = first.kind == Core::Kind::frustum || second.core.kind == Core::Kind::frustum;
    const Fixed size =
        std::min(largest_of(first.half_size) + first.radius, largest_of(second.core.half_size) + second.core.radius);
    precision_ = 2 + (curved ? lattice_.steps(std::max(size * tuning::search_precision, limits.precision)) : 0);
  }

  Separation run() {
    const Fixed give_up = limits_.give_up;
    const Vector3 first_try =
        limits_.guess != Vector3{} ? limits_.guess : (start_ == Vector3{} ? Vector3{0, 1, 0} : unit_along(start_));
    Simplex simplex{.points = {probe(first_try)}, .count = 1};
    if (best_.gap > give_up) {
      return best_;
    }
    Nearest nearest = nearest_to_origin(simplex);
    for (int round = 0; round < tuning::most_search_rounds && nearest.distance > touching_steps && best_.gap <= give_up;
         ++round) {
      Simplex next;
      for (std::size_t index = 0; index < simplex.count; ++index) {
        if (nearest.weights[index] != 0) {
          next.points[next.count++] = simplex.points[index];
        }
      }
      const DifferencePoint& added = next.points[next.count++] = probe(nearest.direction);
      if (nearest.distance - height_of(added.point, nearest.direction) <= precision_ || best_.gap > give_up ||
          (best_.gap > limits_.rough_above &&
           4 * (nearest.distance - lattice_.steps(best_.gap)) < lattice_.steps(best_.gap - limits_.rough_above))) {
        break;
      }
      const Nearest closer = nearest_to_origin(next);
      if (closer.distance > touching_steps && closer.weights[next.count - 1] == 0) {
        break;
      }
      simplex = next;
      nearest = closer;
    }
    if (best_.gap > give_up) {
      return best_;
    }
    return nearest.distance > touching_steps && best_.gap > 0 ? with_points(simplex, nearest)
                                                              : expand(simplex, nearest);
  }

 private:
  /// The point of the difference that lies least far along a normal. That is the gap along it, and the widest is kept.
  DifferencePoint probe(const Vector3& normal) {
    const Vector3 on_first = support(first_, normal);
    const Vector3 on_second = support(second_, -normal);
    if (const Fixed gap = dot(on_second - on_first, normal); gap > best_.gap) {
      best_ = {.normal = normal, .gap = gap};
    }
    return {lattice_.point(on_second - on_first), on_first, on_second};
  }

  [[nodiscard]] Separation with_points(const Simplex& simplex, const Nearest& nearest) const {
    const DifferencePoint mean = blended(simplex, nearest);
    return {best_.normal, best_.gap, mean.on_first, mean.on_second};
  }

  /// Whether a point adds a dimension to the simplex.
  static bool widens(const Simplex& simplex, const Lattice3& point) {
    const auto side = [&](std::size_t index) { return simplex.points[index].point - simplex.points[0].point; };
    const Lattice3 offset = point - simplex.points[0].point;
    if (simplex.count <= 2) {
      return (simplex.count == 1 ? offset : lattice_cross(side(1), offset)) != Lattice3{};
    }
    return sign_of(lattice_dot(lattice_cross(side(1), side(2)), offset)) != 0;
  }

  /// Fails if the difference is flat, as that of a point and a facet is.
  std::optional<Simplex> tetrahedron_from(const Simplex& start) {
    Simplex whole{.points = {start.points[0]}, .count = 1};
    const auto offer = [&](const DifferencePoint& point) {
      if (whole.count < 4 && widens(whole, point.point)) {
        whole.points[whole.count++] = point;
      }
    };
    std::for_each_n(start.points.begin(), start.count, offer);
    for (int turn = 0; turn < 6 && whole.count < 3; ++turn) {
      offer(probe(along(turn / 2, turn % 2 == 0 ? 1 : -1)));
    }
    if (whole.count == 3) {
      const Lattice3& base = whole.points[0].point;
      const Vector3 normal = direction_of(lattice_cross(whole.points[1].point - base, whole.points[2].point - base));
      const std::array sides{probe(normal), probe(-normal)};
      offer(std::ranges::max(sides, {},
                             [&](const DifferencePoint& side) { return abs(height_of(side.point - base, normal)); }));
    }
    return whole.count == 4 ? std::optional(whole) : std::nullopt;
  }

  /// Pushes out the face nearest the origin until it is a face of the difference itself. The origin may be just
  /// outside.
  Separation expand(const Simplex& simplex, const Nearest& nearest) {
    const std::optional<Simplex> start = tetrahedron_from(simplex);
    if (!start) {
      return with_points(simplex, nearest);
    }
    SmallList<DifferencePoint, 4 + tuning::most_search_rounds> points;
    for (const DifferencePoint& point : start->points) {
      points.push_back(point);
    }
    GrowingHull hull({points[0].point, points[1].point, points[2].point, points[3].point});
    const auto innermost = [&] {
      return *std::ranges::min_element(
          hull.faces(), {}, [](const GrowingHull::Face& face) { return face.alive ? face.offset : Fixed::max(); });
    };
    for (int round = 0; round < tuning::most_search_rounds; ++round) {
      const GrowingHull::Face face = innermost();
      const DifferencePoint added = probe(-face.normal);
      if (height_of(added.point, face.normal) - face.offset <= precision_ || !hull.add(added.point)) {
        break;
      }
      points.push_back(added);
    }
    return with_points_from(hull, points);
  }

  /// The points come from the part of the hull that lies nearest the shortest way out.
  [[nodiscard]] Separation with_points_from(const GrowingHull& hull, std::span<const DifferencePoint> points) const {
    const Lattice3 exit = lattice_.point(best_.normal * best_.gap);
    const auto height = [&](const GrowingHull::Face& face) {
      return face.alive ? height_of(exit, face.normal) - face.offset : -Fixed::max();
    };
    const Fixed least = std::min<Fixed>(height(std::ranges::max(hull.faces(), {}, height)), 0) - precision_;
    Simplex closest;
    Nearest within{.distance = Fixed::max()};
    for (const GrowingHull::Face& face : hull.faces()) {
      if (height(face) < least) {
        continue;
      }
      Simplex triangle{.count = 3};
      for (std::size_t corner = 0; corner < 3; ++corner) {
        // Halved, to stay on the lattice.
        DifferencePoint& point = triangle.points[corner] = points[face.corners[corner]];
        point.point = {(point.point.x - exit.x) / 2, (point.point.y - exit.y) / 2, (point.point.z - exit.z) / 2};
      }
      if (const Nearest found = nearest_to_origin(triangle); found.distance < within.distance) {
        closest = triangle;
        within = found;
      }
    }
    return with_points(closest, within);
  }

  const Core& first_;
  const Piece& second_;
  const SearchLimits& limits_;
  Vector3 start_;
  Lattice lattice_;
  /// In lattice steps.
  Fixed precision_;
  Separation best_{.gap = -Fixed::max()};
};

}  // namespace

Separation search_separation(const Core& first, const Piece& second, const SearchLimits& limits) {
  // A body at rest overlaps a little, and the depth costs several times more to find than a distance. So it is first
  // lifted clear along the guess. The same features face each other then, unless the normal turns out quite different.
  if (limits.guess != Vector3{} && limits.clearance > 0) {
    const Fixed gap = dot(support(second, -limits.guess) - support(first, limits.guess), limits.guess);
    if (const Fixed lift = limits.clearance - gap; lift > 0 && lift < tuning::most_lift_in_slops * limits.clearance) {
      Piece lifted = second;
      lifted.placement.origin += limits.guess * lift;
      SearchLimits raised = limits;
      raised.give_up += lift;
      raised.rough_above += lift;
      const Separation found = Search(first, lifted, raised).run();
      if (const Fixed cosine = dot(found.normal, limits.guess); cosine > tuning::parallel_cosine) {
        return {found.normal, found.gap - lift * cosine, found.on_first, found.on_second - limits.guess * lift};
      }
    }
  }
  return Search(first, second, limits).run();
}

}  // namespace pawl
