// Each kind of shape becomes pieces here, and is checked on the way.
#include "geometry/geometry.hpp"

#include <algorithm>
#include <utility>

#include "geometry/convex_hull.hpp"
#include "geometry/describe.hpp"
#include "geometry/outline.hpp"
#include "geometry/surfaces.hpp"
#include "pawl/sim/body.hpp"
#include "state/hashing.hpp"
#include "tuning.hpp"

namespace pawl {
namespace {

/// Decimals that meet a limit exactly may round to either side of it.
constexpr Fixed rounding = Fixed::from_raw(16);

void check_length(const char* key, Fixed value, Fixed least, Fixed most = limits::largest_static_body) {
  if (value + rounding < least || value - rounding > most) {
    throw DefinitionError(key, "must be from " + brief(least) + " to " + brief(most) + " m, not " + brief(value));
  }
}

void check_radius(const char* key, Fixed radius) {
  check_length(key, radius, half(limits::thinnest), half(limits::largest_static_body));
}

void check_box(const Vector3& size) {
  check_length("size", smallest_of(size), limits::thinnest);
  check_length("size", largest_of(size), limits::thinnest);
}

class Builder {
 public:
  explicit Builder(Geometry& geometry) : geometry_(geometry) {}

  void operator()(const Box& box) {
    check_box(box.size);
    add({.kind = Core::Kind::box, .half_size = half(box.size)}, smallest_of(box.size));
  }

  void operator()(const Sphere& sphere) {
    check_radius("radius", sphere.radius);
    add({.radius = sphere.radius}, 2 * sphere.radius);
  }

  void operator()(const Capsule& capsule) {
    check_radius("radius", capsule.radius);
    check_length("height", capsule.height, limits::thinnest);
    if (capsule.height + rounding < 2 * capsule.radius) {
      throw DefinitionError("height", "is measured tip to tip, so it must be at least twice the radius: " +
                                          brief(2 * capsule.radius) + " m, not " + brief(capsule.height));
    }
    add({.half_size = {0, std::max<Fixed>(half(capsule.height) - capsule.radius, 0), 0}, .radius = capsule.radius},
        2 * capsule.radius);
  }

  void operator()(const Cylinder& cylinder) { (*this)(Cone{cylinder.radius, cylinder.height, cylinder.radius}); }

  void operator()(const Cone& cone) {
    check_radius("radius", cone.radius);
    check_length("height", cone.height, limits::thinnest);
    check_length("top_radius", cone.top_radius, 0, half(limits::largest_static_body));
    const Fixed widest = std::max(cone.radius, cone.top_radius);
    add({.kind = Core::Kind::frustum,
         .half_size = {widest, half(cone.height), widest},
         .bottom_radius = cone.radius,
         .top_radius = cone.top_radius},
        std::min(cone.height, cone.radius + cone.top_radius));
  }

  void operator()(const Ramp& ramp) {
    check_box(ramp.size);
    add_hull(*convex_hull(corners_of(ramp)));
  }

  void operator()(const Polygon& polygon) { (*this)(Prism{polygon.outline, plate_thickness}); }

  void operator()(const Prism& prism) {
    check_length("height", prism.height, limits::thinnest);
    check_reach("outline", bounds_of(prism));
    const Region region = region_of(prism.outline);
    const Fixed thickness = std::min({geometry_.thickness, prism.height, width_of(region)});
    if (2 * width_of(region) + rounding < limits::thinnest) {
      throw DefinitionError("outline", "is narrower than " + brief(limits::thinnest) + " m");
    }
    for (const auto& part : convex_parts(region)) {
      std::vector<Vector3> corners;
      for (const std::uint32_t index : part) {
        corners.push_back({region.points[index].x, -half(prism.height), region.points[index].z});
        corners.push_back({region.points[index].x, half(prism.height), region.points[index].z});
      }
      // A sliver with no volume lies along a side of its neighbour.
      if (auto hull = convex_hull(corners)) {
        add_hull(std::move(*hull));
      }
    }
    geometry_.thickness = thickness;
  }

  void operator()(const Hull& hull) { add_hull(checked_hull(hull)); }

  void operator()(const HeightField& field) { (*this)(checked_mesh(field)); }

  void operator()(const Mesh& mesh) {
    check_mesh(mesh);
    const std::size_t before = geometry_.facets.size();
    if (before + mesh.triangles.size() > limits::triangles) {
      throw DefinitionError("triangles", "number more than " + std::to_string(limits::triangles) + " in one shape");
    }
    for (const Triangle& triangle : mesh.triangles) {
      Facet facet;
      std::ranges::transform(triangle, facet.corners.begin(),
                             [&](std::uint32_t index) { return placement_.to_world(mesh.vertices[index]); });
      facet.normal = normal_of(facet.corners[0], facet.corners[1], facet.corners[2]);
      if (facet.normal != Vector3{}) {
        geometry_.facets.push_back(facet);
      }
    }
    if (geometry_.facets.size() == before) {
      throw DefinitionError("triangles", "are missing: the mesh has none with any area");
    }
    geometry_.thickness = 0;
  }

  void operator()(const Compound& compound) {
    if (std::exchange(in_compound_, true)) {
      throw DefinitionError("shape", "is a compound within a compound; list its parts in the outer one");
    }
    if (compound.parts.empty() || compound.parts.size() > limits::pieces) {
      throw DefinitionError("shape", "must have from 1 to " + std::to_string(limits::pieces) + " parts");
    }
    for (std::size_t index = 0; index < compound.parts.size(); ++index) {
      const Part& part = compound.parts[index];
      try {
        check_reach("position", {part.position, part.position});
        placement_ = {part.position, axes_of(normalized(part.rotation))};
        std::visit(*this, part.shape);
      } catch (DefinitionError& error) {
        error.part = index;
        throw;
      }
    }
  }

 private:
  void add(const Core& core, Fixed thickness) {
    if (geometry_.solids.size() >= limits::pieces) {
      throw DefinitionError("shape", "has more than " + std::to_string(limits::pieces) + " convex pieces");
    }
    geometry_.solids.push_back({core, placement_});
    geometry_.thickness = std::min(geometry_.thickness, thickness);
  }

  void add_hull(Polytope hull) {
    hull.coarsen();
    const Polytope& kept = *geometry_.polytopes.emplace_back(std::make_unique<const Polytope>(std::move(hull)));
    const Bounds bounds = bounds_of(kept.vertices);
    add({.kind = Core::Kind::polytope,
         .centre = centre_of(bounds),
         .half_size = half(bounds.max - bounds.min),
         .polytope = &kept},
        thickness_of(kept));
  }

  Geometry& geometry_;
  Placement placement_;
  bool in_compound_ = false;
};

/// The key that people would change to make the shape another size.
const char* size_key(const Shape& shape, const Vector3& size) {
  if (std::holds_alternative<Box>(shape) || std::holds_alternative<Ramp>(shape)) {
    return "size";
  }
  const bool round = std::holds_alternative<Capsule>(shape) || std::holds_alternative<Cylinder>(shape) ||
                     std::holds_alternative<Cone>(shape);
  if (round || std::holds_alternative<Sphere>(shape)) {
    return size.y > size.x ? "height" : "radius";
  }
  return "shape";
}

struct ShapeFields {
  Shape shape;

  void fields(Fields& field) { field("shape", shape); }
};

std::uint64_t address_of(const void* list) { return reinterpret_cast<std::uintptr_t>(list); }

/// Stands for a shape while its lists live, without reading them. 0 if it has none that may be long.
std::uint64_t identity_of(const Shape& shape) {
  if (const auto* mesh = std::get_if<Mesh>(&shape)) {
    return hash_words({address_of(mesh->vertices.begin()), address_of(mesh->triangles.begin())});
  }
  if (const auto* hull = std::get_if<Hull>(&shape)) {
    return hash_words({address_of(hull->points.begin())});
  }
  const auto* compound = std::get_if<Compound>(&shape);
  const auto has_lists = [](const Part& part) {
    return std::holds_alternative<Mesh>(part.shape) || std::holds_alternative<Hull>(part.shape);
  };
  if (compound == nullptr || std::ranges::none_of(compound->parts, has_lists)) {
    return 0;
  }
  std::vector<Part> rest(compound->parts.begin(), compound->parts.end());
  std::uint64_t lists = 0;
  for (Part& part : rest) {
    lists = hash_words({lists, has_lists(part) ? identity_of(std::exchange(part.shape, {})) : 0});
  }
  return hash_words({lists, hash_fields(ShapeFields{Compound{std::move(rest)}})});
}

}  // namespace

Geometry geometry_of(const Shape& shape) {
  Geometry geometry{.shape = shape};
  std::visit(Builder(geometry), shape);
  if (geometry.piece_count() == 0) {
    throw DefinitionError("shape", "has no volume");
  }
  geometry.simple = geometry.solids.size() == 1 && !std::holds_alternative<Compound>(shape);
  std::vector<Solid> solids;
  solids.reserve(geometry.solids.size());
  for (const Piece& piece : geometry.solids) {
    solids.push_back(geometry.simple ? solid_of(piece.core) : placed(solid_of(piece.core), piece.placement));
  }
  geometry.solid = combined(solids);
  geometry.principal = principal_axes_of(geometry.solid);
  if (geometry.simple) {
    geometry.envelope = geometry.solids[0].core;
    return geometry;
  }
  std::vector<GridBox> boxes;
  Bounds whole;
  for (std::uint32_t index = 0; index < geometry.piece_count(); ++index) {
    const Piece piece = geometry.piece(index, {});
    const Bounds bounds = bounds_of(piece.core, piece.placement);
    whole = index == 0 ? bounds : merged(whole, bounds);
    boxes.push_back(grid_box_of(bounds));
  }
  geometry.envelope = {.kind = Core::Kind::box, .centre = centre_of(whole), .half_size = half(whole.max - whole.min)};
  geometry.tree.build(boxes);
  return geometry;
}

void check_size(const Geometry& geometry, Fixed largest) {
  const Vector3 size = (geometry.envelope.half_size + splat(geometry.envelope.radius)) * 2;
  if (largest_of(size) + rounding < limits::smallest_body || largest_of(size) - rounding > largest) {
    throw DefinitionError(size_key(geometry.shape, size),
                          "makes the body " + brief(largest_of(size)) + " m long, and it must be from " +
                              brief(limits::smallest_body) + " to " + brief(largest) + " m" +
                              (largest < limits::largest_static_body ? " unless it is static" : ""));
  }
}

std::shared_ptr<const Geometry> GeometryCache::get(const Shape& shape) {
  const auto find = [&](std::uint64_t key) {
    auto known = known_.find(key);
    return known && known->shape == shape ? known : nullptr;
  };
  // So that a large mesh is hashed once, however many bodies share it.
  const std::uint64_t identity = identity_of(shape);
  if (auto known = identity != 0 ? find(identity) : nullptr) {
    return known;
  }
  const std::uint64_t hash = hash_fields(ShapeFields{shape});
  if (auto known = find(hash)) {
    return known;
  }
  auto geometry = std::make_shared<Geometry>(geometry_of(shape));
  geometry->hash = hash;
  known_.add(hash, geometry);
  if (identity != 0) {
    known_.add(identity, geometry);
  }
  return geometry;
}

}  // namespace pawl
