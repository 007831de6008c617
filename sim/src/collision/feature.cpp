#include "collision/feature.hpp"

namespace pawl {
namespace {

Feature box_face(const Vector3& half_size, const Vector3& direction) {
  const int axis = largest_axis(abs(direction));
  const Vector3 middle = along(axis, with_sign_of(half_size[axis], direction[axis]));
  const Vector3 across = along(next_axis(axis), with_sign_of(half_size[next_axis(axis)], direction[axis]));
  const Vector3 up = along(next_axis(next_axis(axis)), half_size[next_axis(next_axis(axis))]);
  return {.corners = {middle + across + up, middle - across + up, middle - across - up, middle + across - up},
          .count = 4,
          .normal = along(axis, with_sign_of(1, direction[axis]))};
}

/// A cap is sixteen points of its rim. They keep their places while it lies flat, so that a standing cylinder is
/// still, and start from its lowest point once it tilts, so that it rolls on its true rim.
Feature cap_of(Fixed radius, Fixed y, const Vector3& direction, Fixed slop) {
  constexpr std::array<Fixed, 5> cosines{1, 0.9238795325_fx, 0.7071067812_fx, 0.3826834324_fx, 0};
  Vector3 spoke = (is_tilted(radius, direction, slop) ? radial_of(direction) : Vector3{1, 0, 0}) * radius;
  Feature cap{.normal = {0, with_sign_of(1, y), 0}, .round = true};
  for (int quarter = 0; quarter < 4; ++quarter) {
    const Vector3 next = cross(cap.normal, spoke);
    for (std::size_t step = 0; step < 4; ++step) {
      cap.corners[cap.count++] = spoke * cosines[step] + next * cosines[4 - step] + Vector3{0, y, 0};
    }
    spoke = next;
  }
  return cap;
}

Feature frustum_feature(const Core& core, const Vector3& direction, Fixed slop) {
  const Fixed half_height = core.half_size.y;
  const Vector3 outward = radial_of(direction);
  const Vector3 side_normal = side_normal_of(core, outward);
  const Fixed y = support(core, direction).y;
  const Fixed radius = y > 0 ? core.top_radius : core.bottom_radius;
  if (radius > 0 && with_sign_of(direction.y, y) >= dot(direction, side_normal)) {
    return cap_of(radius, y, direction, slop);
  }
  return {.corners = {outward * core.bottom_radius - Vector3{0, half_height, 0},
                      outward * core.top_radius + Vector3{0, half_height, 0}},
          .count = 2};
}

/// Of two unit vectors, in Q60. Good enough to choose a face by, and far cheaper than `dot`.
std::int64_t rough_cosine(const Vector3& a, const Vector3& b) {
  return (a.x.raw() >> 2) * (b.x.raw() >> 2) + (a.y.raw() >> 2) * (b.y.raw() >> 2) +
         (a.z.raw() >> 2) * (b.z.raw() >> 2);
}

const Polytope::Face* face_at(const Polytope& polytope, const Vector3& point, const Vector3& direction,
                              Fixed tolerance) {
  const Polytope::Face* best = nullptr;
  std::int64_t best_cosine = INT64_MIN;
  for (const Polytope::Face& face : polytope.faces) {
    const std::int64_t cosine = rough_cosine(face.normal, direction);
    if (cosine > best_cosine && face.offset - dot(face.normal, point) <= tolerance) {
      best = &face;
      best_cosine = cosine;
    }
  }
  return best;
}

Feature polytope_face(const Core& core, const Vector3& direction) {
  const Vector3 furthest = support(core, direction);
  const Polytope::Face* face = face_at(*core.polytope, furthest, direction, 2 * tuning::most_flatness);
  if (face == nullptr) {
    return {.corners = {furthest}, .count = 1};
  }
  Feature feature{.count = std::min<std::size_t>(face->corners.size(), limits::face_corners), .normal = face->normal};
  // A face with too many corners is thinned, starting from the one that matters most.
  const auto height = [&](std::uint32_t index) { return exact_dot(core.polytope->vertices[index], direction); };
  const auto start = feature.count == face->corners.size()
                         ? 0
                         : std::ranges::max_element(face->corners, {}, height) - face->corners.begin();
  for (std::size_t index = 0; index < feature.count; ++index) {
    const std::size_t corner =
        feature.count == face->corners.size()
            ? index
            : (static_cast<std::size_t>(start) + index * face->corners.size() / feature.count) % face->corners.size();
    feature.corners[index] = core.polytope->vertices[face->corners[corner]];
  }
  return feature;
}

}  // namespace

Feature feature_towards(const Core& core, const Vector3& direction, Fixed slop) {
  switch (core.kind) {
    case Core::Kind::segment:
      return {.corners = {-core.half_size, core.half_size}, .count = core.half_size.y == 0 ? 1U : 2U};
    case Core::Kind::frustum:
      return frustum_feature(core, direction, slop);
    case Core::Kind::polytope:
      return polytope_face(core, direction);
    case Core::Kind::facet: {
      const auto& [a, b, c] = core.facet->corners;
      const Vector3& normal = core.facet->normal;
      return dot(normal, direction) >= 0 ? Feature{{a, b, c}, 3, normal} : Feature{{a, c, b}, 3, -normal};
    }
    case Core::Kind::box:
      break;
  }
  return box_face(core.half_size, direction);
}

Vector3 face_normal_at(const Core& core, const Vector3& point, const Vector3& direction, Fixed tolerance) {
  if (core.kind == Core::Kind::polytope) {
    const Polytope::Face* face = face_at(*core.polytope, point, direction, tolerance);
    return face != nullptr ? face->normal : Vector3{};
  }
  if (core.kind == Core::Kind::facet) {
    return dot(core.facet->normal, direction) >= 0 ? core.facet->normal : -core.facet->normal;
  }
  Vector3 best;
  for (int axis = 0; axis < 3; ++axis) {
    const bool is_flat = core.kind == Core::Kind::box || (core.kind == Core::Kind::frustum && axis == 1);
    const Vector3 normal = along(axis, with_sign_of(1, direction[axis]));
    if (is_flat && core.half_size[axis] - dot(point, normal) <= tolerance &&
        dot(normal, direction) > dot(best, direction)) {
      best = normal;
    }
  }
  return best;
}

Feature placed(Feature feature, const Placement& placement) {
  for (Vector3& corner : std::span(feature.corners).first(feature.count)) {
    corner = placement.to_world(corner);
  }
  feature.normal = placement.axes.to_world(feature.normal);
  return feature;
}

std::optional<Segment> edge_towards(const Feature& feature, const Vector3& direction) {
  if (feature.count < 2 || feature.round) {
    return std::nullopt;
  }
  const auto end_of = [&](std::size_t edge) { return feature.corners[(edge + 1) % feature.count]; };
  const auto height = [&](std::size_t edge) {
    return std::min(dot(feature.corners[edge], direction), dot(end_of(edge), direction));
  };
  std::size_t best = 0;
  for (std::size_t edge = 1; edge < feature.count; ++edge) {
    best = height(edge) > height(best) ? edge : best;
  }
  const Vector3 run = half(end_of(best) - feature.corners[best]);
  return Segment{feature.corners[best] + run, unit_along(run), length(run)};
}

}  // namespace pawl
