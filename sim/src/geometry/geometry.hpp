// A shape made ready for collision and dynamics. Bodies of the same shape share one.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "collision/flat_tree.hpp"
#include "geometry/solid.hpp"
#include "state/weak_cache.hpp"

namespace pawl {

struct Piece {
  Core core{};
  /// In the shape's frame, unless the piece has been placed.
  Placement placement{};
};

struct Geometry {
  /// Pieces are numbered solid ones first, then facets.
  std::vector<Piece> solids{};
  std::vector<Facet> facets{};
  /// One solid in the shape's own frame, which is the common case and needs no tree.
  bool simple = false;
  /// A box, or a rounded segment, around all of it.
  Core envelope{};
  /// Of its thinnest piece; 0 if it has facets.
  Fixed thickness = Fixed::max();
  FlatTree tree{};
  Solid solid{};
  PrincipalAxes principal{};
  std::vector<std::unique_ptr<const Polytope>> polytopes{};
  Shape shape{};
  std::uint64_t hash = 0;

  [[nodiscard]] std::size_t piece_count() const { return solids.size() + facets.size(); }

  /// `frame` is where the shape is.
  [[nodiscard]] Piece piece(std::uint32_t index, const Placement& frame) const {
    if (index >= solids.size()) {
      return {core_of(facets[index - solids.size()]), frame};
    }
    return {solids[index].core, simple ? frame : frame.to_world(solids[index].placement)};
  }
};

/// Throws DefinitionError. It does not set the hash.
Geometry geometry_of(const Shape& shape);

/// Throws DefinitionError unless the shape's longest dimension is from the smallest body's to `largest`.
void check_size(const Geometry& geometry, Fixed largest);

/// Remembers geometry for as long as a body uses it. It only saves work, and is not state.
class GeometryCache {
 public:
  /// Throws DefinitionError.
  std::shared_ptr<const Geometry> get(const Shape& shape);

 private:
  WeakCache<Geometry> known_;
};

}  // namespace pawl
