#include "water/immersion.hpp"

#include <array>
#include <utility>

#include "water/cut.hpp"
#include "water/water_tuning.hpp"

namespace pawl {
namespace {

/// How far a piece reaches from its origin, along a direction and against it.
struct Span {
  Fixed low;
  Fixed high;
};

Span span_of(const Core& core, const Vector3& direction) {
  const Fixed high = dot(support(core, direction), direction) + core.radius;
  const bool symmetric = core.kind != Core::Kind::polytope && core.bottom_radius == core.top_radius;
  return {symmetric ? -high : dot(support(core, -direction), direction) - core.radius, high};
}

Vector3 local_up(const Axes& axes) { return {axes.x.y, axes.y.y, axes.z.y}; }

Piece placed_piece(const Geometry& geometry, std::uint32_t index, const Placement& frame) {
  Piece piece = geometry.piece(index, frame);
  // How a ball has turned must not matter, even to rounding.
  if (piece.core.half_size == Vector3{}) {
    piece.placement.axes = {};
  }
  return piece;
}

class Cuts {
 public:
  void add(const Cut& cut) { cuts_[count_++] = cut; }
  [[nodiscard]] std::span<const Cut> all() const { return std::span(cuts_).first(count_); }

  /// Adds the pool's floor and sides, where they cross the piece. Returns whether they leave any of it.
  bool add_edges(const Piece& piece, const Bounds& bounds, const Bounds& pool) {
    const Axes to_piece = transposed(piece.placement.axes);
    for (int axis = 0; axis < 3; ++axis) {
      const bool under = bounds.min[axis] < pool.min[axis] - tuning::water_edge_slop;
      const bool over = axis != 1 && bounds.max[axis] > pool.max[axis] + tuning::water_edge_slop;
      if (!under && !over) {
        continue;
      }
      const Span span = span_of(piece.core, to_piece[axis]);
      const Fixed least = pool.min[axis] - piece.placement.origin[axis];
      const Fixed most = pool.max[axis] - piece.placement.origin[axis];
      if (span.high <= least || (over && span.low >= most)) {
        return false;
      }
      if (span.low < least - tuning::water_edge_slop) {
        add({-to_piece[axis], -least});
      }
      if (over && span.high > most + tuning::water_edge_slop) {
        add({to_piece[axis], most});
      }
    }
    return true;
  }

 private:
  std::array<Cut, most_cuts> cuts_;
  std::size_t count_ = 0;
};

/// The surface as one piece meets it, and how the water moves at the middle of the piece.
struct Waterline {
  Cut cut{};
  Vector3 flow{};
  Vector3 slope{};
  Vector3 tilting{};
};

Waterline waterline_of(const Piece& piece, const Vector3& centre, const Surface& surface) {
  const auto& [origin, axes] = piece.placement;
  if (surface.is_calm()) {
    return {{local_up(axes), surface.pool().liquid.max.y - origin.y}, surface.pool().definition.current};
  }
  const Vector3 size = piece.core.half_size + splat(piece.core.radius);
  const SurfacePatch patch = surface.patch_at(centre, {axes.x * size.x, axes.y * size.y, axes.z * size.z});
  const Vector3 normal = normalized(Vector3{0, 1, 0} - patch.slope);
  const Cut cut{axes.to_local(normal), dot(normal, Vector3{centre.x, patch.height, centre.z} - origin)};
  return {cut, patch.flow, patch.slope, patch.tilting};
}

}  // namespace

std::optional<Immersion> immersion_of(const Geometry& geometry, std::uint32_t index, const Placement& frame,
                                      const Surface& surface) {
  const Piece piece = placed_piece(geometry, index, frame);
  const Core& core = piece.core;
  const Bounds bounds = bounds_of(core, piece.placement);
  Cuts cuts;
  if (!share_volume(bounds, surface.bounds()) || !cuts.add_edges(piece, bounds, surface.bounds())) {
    return std::nullopt;
  }
  const auto [waterline, flow, slope, tilting] = waterline_of(piece, centre_of(bounds), surface);
  const Span span = span_of(core, waterline.normal);
  if (span.low >= waterline.offset) {
    return std::nullopt;
  }
  const bool awash = span.high > waterline.offset;
  if (awash) {
    cuts.add(waterline);
  }
  const bool flat = core.kind == Core::Kind::box || core.kind == Core::Kind::polytope;
  const Remainder wet = geometry.simple && cuts.all().empty()
                            ? Remainder{geometry.solid.volume, geometry.solid.centroid}
                            : (flat ? cut_flat(core, cuts.all()) : cut_round(core, cuts.all()));
  if (wet.volume == Scaled{}) {
    return std::nullopt;
  }
  Immersion immersion{.volume = wet.volume,
                      .centre = piece.placement.to_world(wet.centroid),
                      .draft = waterline.offset - span.low,
                      .flow = flow,
                      .awash = awash};
  if (awash && !surface.is_calm()) {
    immersion.up = piece.placement.axes.to_world(waterline.normal);
    immersion.tilting = tilting;
    // Water at the surface stays in it, as it tilts and as the flow carries it up the slope.
    immersion.flow.y += dot(flow, slope) + cross(tilting, immersion.centre - centre_of(bounds)).y;
  }
  return immersion;
}

Bounds upright_bounds_of(const Geometry& geometry, const Placement& frame) {
  Bounds bounds = bounds_of(geometry.envelope, frame);
  std::swap(bounds.min.y, bounds.max.y);
  for (std::uint32_t index = 0; index < geometry.solids.size(); ++index) {
    const Piece piece = geometry.piece(index, frame);
    const Span span = span_of(piece.core, local_up(piece.placement.axes));
    bounds.min.y = std::min(bounds.min.y, piece.placement.origin.y + span.low);
    bounds.max.y = std::max(bounds.max.y, piece.placement.origin.y + span.high);
  }
  return bounds;
}

}  // namespace pawl
