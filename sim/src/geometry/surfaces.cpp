#include "geometry/surfaces.hpp"

#include <utility>

#include "geometry/convex_hull.hpp"
#include "geometry/describe.hpp"
#include "geometry/outline.hpp"
#include "pawl/sim/body.hpp"
#include "tuning.hpp"

namespace pawl {
namespace {

Mesh surface(const Polytope& polytope) { return {polytope.vertices, polytope.triangles}; }

Mesh surface(const Hull& hull) { return surface(checked_hull(hull)); }

Mesh surface(const Ramp& ramp) { return surface(Hull{corners_of(ramp)}); }

Mesh surface(const Box& box) {
  std::vector<Vector3> corners = corners_of({box.size});
  for (const std::size_t low_corner : {2U, 3U}) {
    corners.push_back(-corners[low_corner]);
  }
  return surface(Hull{corners});
}

Mesh surface(const Prism& prism) {
  check_reach("outline", bounds_of(prism));
  const Region region = region_of(prism.outline);
  const auto count = static_cast<std::uint32_t>(region.points.size());
  std::vector<Vector3> vertices;
  for (const Fixed y : {half(prism.height), -half(prism.height)}) {
    for (const OutlinePoint point : region.points) {
      vertices.push_back({point.x, y, point.z});
    }
  }
  std::vector<Triangle> triangles = region.triangles;
  for (const auto& [a, b, c] : region.triangles) {
    triangles.push_back({count + a, count + c, count + b});
  }
  for (std::uint32_t from = 0; from < count; ++from) {
    const std::uint32_t to = (from + 1) % count;
    triangles.push_back({from, count + from, count + to});
    triangles.push_back({from, count + to, to});
  }
  return {std::move(vertices), std::move(triangles)};
}

Mesh surface(const Polygon& polygon) { return surface(Prism{polygon.outline, plate_thickness}); }

Mesh surface(const HeightField& field) { return checked_mesh(field); }

Mesh surface(const Mesh& mesh) {
  check_mesh(mesh);
  return mesh;
}

template <class Round>
Mesh surface(const Round& /*shape*/) {
  return {};
}

Bounds centred(const Vector3& half_size) { return {-abs(half_size), abs(half_size)}; }

Bounds bounds(const Box& box) { return centred(half(box.size)); }
Bounds bounds(const Ramp& ramp) { return centred(half(ramp.size)); }
Bounds bounds(const Sphere& sphere) { return centred(splat(sphere.radius)); }
Bounds bounds(const Capsule& capsule) { return centred({capsule.radius, half(capsule.height), capsule.radius}); }
Bounds bounds(const Cylinder& cylinder) { return bounds(Capsule{cylinder.radius, cylinder.height}); }
Bounds bounds(const Cone& cone) { return bounds(Capsule{std::max(cone.radius, cone.top_radius), cone.height}); }
Bounds bounds(const Hull& hull) { return bounds_of(std::span(hull.points.begin(), hull.points.end())); }
Bounds bounds(const Mesh& mesh) { return bounds(Hull{mesh.vertices}); }

Bounds bounds(const Prism& prism) {
  std::vector<Vector3> points;
  for (const OutlinePoint point : prism.outline) {
    points.push_back({point.x, 0, point.z});
  }
  const Bounds flat = bounds_of(points);
  const Vector3 rise{0, abs(half(prism.height)), 0};
  return {flat.min - rise, flat.max + rise};
}

Bounds bounds(const Polygon& polygon) { return bounds(Prism{polygon.outline, plate_thickness}); }

Bounds bounds(const HeightField& field) {
  if (field.columns == 0 || field.heights.size() < field.columns) {
    return {};
  }
  Bounds box = centred(half(Vector3{field.columns - 1, 0, field.heights.size() / field.columns - 1} * field.spacing));
  box.min.y = std::ranges::min(field.heights);
  box.max.y = std::ranges::max(field.heights);
  return box;
}

Bounds bounds(const Compound& compound) {
  Bounds whole;
  for (const Part& part : compound.parts) {
    const Bounds own = bounds_of(part.shape);
    const Bounds placed = bounds_of({.centre = centre_of(own), .half_size = half(own.max - own.min)},
                                    {part.position, axes_of(normalized(part.rotation))});
    whole = &part == compound.parts.begin() ? placed : merged(whole, placed);
  }
  return whole;
}

}  // namespace

bool operator==(const Compound& a, const Compound& b) { return a.parts == b.parts; }

Bounds bounds_of(const Shape& shape) {
  return std::visit([](const auto& kind) { return bounds(kind); }, shape);
}

Mesh mesh_of(const Shape& shape) {
  return std::visit([](const auto& kind) { return surface(kind); }, shape);
}

std::vector<Vector3> corners_of(const Ramp& ramp) {
  const auto [x, y, z] = half(ramp.size);
  return {{-x, -y, -z}, {-x, -y, z}, {x, -y, -z}, {x, -y, z}, {x, y, -z}, {x, y, z}};
}

void check_reach(const char* key, const Bounds& bounds) {
  if (largest_of(each_max(-bounds.min, bounds.max)) > limits::largest_static_body) {
    throw DefinitionError(key, "must stay within " + brief(limits::largest_static_body) + " m of the body's origin");
  }
}

void check_mesh(const Mesh& mesh) {
  check_reach("vertices", bounds(mesh));
  for (const Triangle& triangle : mesh.triangles) {
    if (const std::uint32_t last = std::ranges::max(triangle); last >= mesh.vertices.size()) {
      throw DefinitionError("triangles", "name vertex " + std::to_string(last) + ", and there are " +
                                             std::to_string(mesh.vertices.size()));
    }
  }
}

Polytope checked_hull(const Hull& hull) {
  if (hull.points.size() > limits::hull_points) {
    throw DefinitionError("points", "of a hull number more than " + std::to_string(limits::hull_points));
  }
  check_reach("points", bounds(hull));
  auto polytope = convex_hull({hull.points.begin(), hull.points.end()});
  if (!polytope || 2 * thickness_of(*polytope) < limits::thinnest) {
    throw DefinitionError(
        "points", hull.points.size() < 4
                      ? "are too few for a hull: it needs four that are not in one plane"
                      : "make a hull that is flat, or under a millimetre thick; a polygon or a prism makes a plate");
  }
  return std::move(*polytope);
}

Mesh checked_mesh(const HeightField& field) {
  const std::uint32_t columns = field.columns;
  if (columns < 2 || field.heights.size() % columns != 0 || field.heights.size() / columns < 2) {
    throw DefinitionError("heights", "must be two or more rows of equal length, with two or more in each");
  }
  const auto rows = static_cast<std::uint32_t>(field.heights.size() / columns);
  if (std::uint64_t{2} * (columns - 1) * (rows - 1) > limits::triangles) {
    throw DefinitionError("heights", "make more than " + std::to_string(limits::triangles) + " triangles");
  }
  if (field.spacing < limits::thinnest) {
    throw DefinitionError("spacing", "must be at least " + brief(limits::thinnest) + " m");
  }
  const Bounds box = bounds(field);
  check_reach("heights", box);
  std::vector<Vector3> vertices;
  std::vector<Triangle> triangles;
  for (std::uint32_t index = 0; index < field.heights.size(); ++index) {
    vertices.push_back({box.min.x + field.spacing * (index % columns), field.heights[index],
                        box.min.z + field.spacing * (index / columns)});
    if (index % columns != 0 && index >= columns) {
      triangles.push_back({index - columns - 1, index - 1, index});
      triangles.push_back({index - columns - 1, index, index - columns});
    }
  }
  return {std::move(vertices), std::move(triangles)};
}

}  // namespace pawl
