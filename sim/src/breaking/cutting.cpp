// The largest piece is cut in two by a random plane, again and again.
#include "breaking/cutting.hpp"

#include <algorithm>
#include <tuple>

#include "breaking/breaking_tuning.hpp"
#include "breaking/chunk.hpp"
#include "geometry/convex_hull.hpp"
#include "tuning.hpp"

namespace pawl::wrecking {
namespace {

std::optional<Polytope> stout_hull(std::span<const Vector3> points) {
  auto hull = convex_hull(points);
  return hull && 2 * thickness_of(*hull) >= limits::thinnest ? hull : std::nullopt;
}

/// The furthest points in 26 directions stand for a round or intricate core.
std::vector<Vector3> outermost_points(const Core& core) {
  std::vector<Vector3> points;
  points.reserve(26);
  for (int place = 0; place < 27; ++place) {
    if (const Vector3 side{place % 3 - 1, place / 3 % 3 - 1, place / 9 - 1}; side != Vector3{}) {
      points.push_back(support(core, side) + normalized(side) * core.radius);
    }
  }
  return points;
}

/// The same points, or the outermost if they are too many for a fragment.
std::vector<Vector3> few_of(std::vector<Vector3> points) {
  if (points.size() <= limits::fragment_corners) {
    return points;
  }
  const Polytope cloud{.vertices = std::move(points)};
  return outermost_points({.kind = Core::Kind::polytope, .polytope = &cloud});
}

std::vector<Vector3> points_of(const Piece& piece) {
  const Core& core = piece.core;
  std::vector<Vector3> points;
  if (core.kind == Core::Kind::facet) {
    const Fixed thickness =
        std::max(2 * largest_of(core.half_size) * tuning::facet_thickness_share, tuning::least_facet_thickness);
    for (const Vector3& corner : core.vertices()) {
      points.insert(points.end(), {corner, corner - core.facet->normal * thickness});
    }
  } else {
    points = core.kind == Core::Kind::polytope ? core.polytope->vertices : outermost_points(core);
  }
  for (Vector3& point : points) {
    point = piece.placement.to_world(point);
  }
  return points;
}

/// Weighted by the squares of the sides, so that a pane is never split into layers.
Vector3 random_normal(const Vector3& size, Random& random) {
  const Vector3 shares = size / largest_of(size);
  Vector3 normal;
  for (int axis = 0; axis < 3; ++axis) {
    const Fixed least = axis == largest_axis(size) ? tuning::cut_lengthwise_share : -1;
    normal[axis] = random.between(least, 1) * shares[axis] * shares[axis];
  }
  return normalized(normal);
}

void cut_largest(std::vector<Chunk>& chunks, Random& random) {
  Chunk& whole = *std::ranges::max_element(chunks, {}, &Chunk::volume);
  const Vector3 normal = random_normal(whole.size(), random);
  const Fixed offset = whole.width_along(normal) * random.between(-tuning::cut_offset_share, tuning::cut_offset_share);
  if (auto parts = whole.cut(whole.centroid() + normal * offset, normal)) {
    whole = std::move((*parts)[0]);
    chunks.push_back(std::move((*parts)[1]));
  }
}

}  // namespace

bool is_sound_cutting(std::span<const Vector3> corners) {
  const auto is_near = [](const Vector3& corner) { return largest_of(abs(corner)) <= limits::largest_static_body; };
  return corners.size() <= limits::fragment_corners && std::ranges::all_of(corners, is_near) && stout_hull(corners);
}

std::vector<Cutting> cut_up(const Geometry& geometry, std::uint32_t count, Random& random) {
  std::vector<Chunk> chunks;
  const std::uint64_t parts = geometry.piece_count();
  const std::uint64_t taken = std::min<std::uint64_t>(parts, count);
  for (std::uint64_t place = 0; place < taken; ++place) {
    const Piece piece = geometry.piece(static_cast<std::uint32_t>(place * parts / taken), {});
    if (const auto hull = stout_hull(few_of(points_of(piece)))) {
      chunks.emplace_back(*hull);
    }
  }
  for (std::size_t tried = chunks.size(); tried < count && !chunks.empty(); ++tried) {
    cut_largest(chunks, random);
  }
  std::vector<Cutting> cuttings;
  for (const Chunk& chunk : chunks) {
    std::vector<Vector3> corners = few_of(chunk.corners());
    for (Vector3& corner : corners) {
      corner -= chunk.centroid();
    }
    // The outermost first, on which a fragment's few passes settle it soonest.
    std::ranges::sort(corners, std::ranges::greater(), [](const Vector3& corner) {
      return std::tuple(squared_length(corner), corner.x, corner.y, corner.z);
    });
    if (chunk.volume() > 0 && is_sound_cutting(corners)) {
      cuttings.push_back({chunk.centroid(), std::move(corners), chunk.volume()});
    }
  }
  return cuttings;
}

}  // namespace pawl::wrecking
