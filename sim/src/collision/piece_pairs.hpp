// Which pieces of two shapes are near each other.
#pragma once

#include "geometry/geometry.hpp"

namespace pawl {

struct PlacedGeometry {
  const Geometry& geometry;
  const Placement& frame;
};

/// Visits at least the pieces that come within `margin` of another core while that moves by `travel`.
template <class Visit>
void for_each_piece_near(const PlacedGeometry& shape, const Piece& other, const Vector3& travel, Fixed margin,
                         const Visit& visit) {
  if (shape.geometry.simple) {
    visit(std::uint32_t{0});
    return;
  }
  const Bounds start = grown(bounds_of(other.core, shape.frame.to_local(other.placement)), margin);
  const Vector3 local_travel = shape.frame.axes.to_local(travel);
  if (largest_of(abs(local_travel)) > smallest_of(start.max - start.min)) {
    shape.geometry.tree.query(GridSweep(start, local_travel), visit);
  } else {
    shape.geometry.tree.query(grid_box_of(swept(start, local_travel)), visit);
  }
}

/// The same for two shapes, where `closing` is the first's travel against the second. The order is always the same.
template <class Visit>
void for_each_piece_pair(const PlacedGeometry& first, const PlacedGeometry& second, const Vector3& closing,
                         Fixed margin, const Visit& visit) {
  if (first.geometry.simple && second.geometry.simple) {
    visit(std::uint32_t{0}, std::uint32_t{0});
    return;
  }
  const bool first_is_outer = first.geometry.piece_count() <= second.geometry.piece_count();
  const PlacedGeometry& outer = first_is_outer ? first : second;
  const PlacedGeometry& inner = first_is_outer ? second : first;
  const Vector3 travel = first_is_outer ? closing : -closing;
  for_each_piece_near(outer, {inner.geometry.envelope, inner.frame}, -travel, margin, [&](std::uint32_t own) {
    for_each_piece_near(inner, outer.geometry.piece(own, outer.frame), travel, margin, [&](std::uint32_t other) {
      visit(first_is_outer ? own : other, first_is_outer ? other : own);
    });
  });
}

}  // namespace pawl
