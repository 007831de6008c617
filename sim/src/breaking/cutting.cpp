// The largest piece is cut in two by a random plane, again and again.
#include "breaking/cutting.hpp"

#include "breaking/breaking_tuning.hpp"
#include "geometry/convex_hull.hpp"
#include "tuning.hpp"

namespace pawl::wrecking {
namespace {

struct Chunk {
  Polytope hull;
  Solid solid;
};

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

Core core_over(const Polytope& hull) {
  const Bounds bounds = bounds_of(hull.vertices);
  return {.kind = Core::Kind::polytope,
          .centre = centre_of(bounds),
          .half_size = half(bounds.max - bounds.min),
          .polytope = &hull};
}

std::optional<Chunk> chunk_of(std::span<const Vector3> points) {
  auto hull = stout_hull(points);
  if (hull && hull->vertices.size() > limits::fragment_corners) {
    hull = stout_hull(outermost_points(core_over(*hull)));
  }
  if (!hull) {
    return std::nullopt;
  }
  const Solid solid = solid_of(core_over(*hull));
  return Chunk{std::move(*hull), solid};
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

/// The corners of the parts on either side of a plane.
std::array<std::vector<Vector3>, 2> sides_of(const Polytope& hull, const Vector3& point, const Vector3& normal) {
  std::array<std::vector<Vector3>, 2> sides;
  const auto height = [&](const Vector3& corner) { return dot(corner - point, normal); };
  for (const Vector3& corner : hull.vertices) {
    sides[height(corner) < 0 ? 0 : 1].push_back(corner);
  }
  // Each edge comes once in each direction.
  for (const Polytope::Face& face : hull.faces) {
    Vector3 from = hull.vertices[face.corners.back()];
    for (const std::uint32_t corner : face.corners) {
      const Vector3& to = hull.vertices[corner];
      if (height(from) < 0 && height(to) > 0) {
        const Vector3 crossing = from + (to - from) * (height(from) / (height(from) - height(to)));
        sides[0].push_back(crossing);
        sides[1].push_back(crossing);
      }
      from = to;
    }
  }
  return sides;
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
  Chunk& whole = *std::ranges::max_element(chunks, {}, [](const Chunk& chunk) { return chunk.solid.volume; });
  const Core core = core_over(whole.hull);
  const Vector3 normal = random_normal(core.half_size, random);
  const Fixed width = dot(support(core, normal) - support(core, -normal), normal);
  const Fixed offset = width * random.between(-tuning::cut_offset_share, tuning::cut_offset_share);
  const auto sides = sides_of(whole.hull, whole.solid.centroid + normal * offset, normal);
  auto first = chunk_of(sides[0]);
  auto second = chunk_of(sides[1]);
  if (first && second) {
    whole = std::move(*first);
    chunks.push_back(std::move(*second));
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
    if (auto chunk = chunk_of(points_of(geometry.piece(static_cast<std::uint32_t>(place * parts / taken), {})))) {
      chunks.push_back(std::move(*chunk));
    }
  }
  for (std::size_t tried = chunks.size(); tried < count && !chunks.empty(); ++tried) {
    cut_largest(chunks, random);
  }
  std::vector<Cutting> cuttings;
  for (Chunk& chunk : chunks) {
    for (Vector3& corner : chunk.hull.vertices) {
      corner -= chunk.solid.centroid;
    }
    if (is_sound_cutting(chunk.hull.vertices)) {
      cuttings.push_back({chunk.solid.centroid, std::move(chunk.hull.vertices), chunk.solid.volume});
    }
  }
  return cuttings;
}

}  // namespace pawl::wrecking
