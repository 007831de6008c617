#include "scene/mesh_builder.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>
#include <utility>

#include "numbers/wide.hpp"
#include "scene/scene_tuning.hpp"
#include "tuning.hpp"

namespace pawl::scene {
namespace {

using detail::product;
using detail::Wide;

/// An STL file repeats a vertex for each of its triangles.
constexpr std::size_t max_vertices = std::size_t{3} * limits::triangles;
/// Corners looked at while splitting a file's faces: about two seconds.
constexpr std::uint64_t max_work = 300'000'000;

/// Twice the triangle's area as seen from the end of an axis, and positive if it runs anticlockwise.
Wide turn(const Vector3& a, const Vector3& b, const Vector3& c, int axis) {
  const int u = (axis + 1) % 3;
  const int v = (axis + 2) % 3;
  return product(b[u] - a[u], c[v] - a[v]) + product(a[v] - b[v], c[u] - a[u]);
}

/// A face seen along the axis that shows the most of it, from the side where it runs anticlockwise.
class FaceView {
 public:
  FaceView(std::span<const Vector3> vertices, std::span<const std::uint32_t> corners) : vertices_(vertices) {
    std::array<Wide, 3> areas{};
    for (std::size_t place = 2; place < corners.size(); ++place) {
      for (int axis = 0; Wide & area : areas) {
        area = area + turn(vertices[corners[0]], vertices[corners[place - 1]], vertices[corners[place]], axis++);
      }
    }
    const auto normal = detail::narrowed_alike(areas);
    const auto largest = std::ranges::max_element(normal, {}, detail::magnitude);
    axis_ = static_cast<int>(largest - normal.begin());
    mirrored_ = *largest < 0;
  }

  [[nodiscard]] bool turns_left(std::uint32_t a, std::uint32_t b, std::uint32_t c) const {
    return turn(vertices_[a], vertices_[mirrored_ ? c : b], vertices_[mirrored_ ? b : c], axis_) > Wide{};
  }

  /// Its sides count and its corners do not, because a face with a hole passes twice through the same places.
  [[nodiscard]] bool covers(const Triangle& triangle, std::uint32_t point) const {
    const auto [a, b, c] = triangle;
    return !turns_left(b, a, point) && !turns_left(c, b, point) && !turns_left(a, c, point) &&
           std::ranges::none_of(triangle, [&](std::uint32_t corner) { return vertices_[corner] == vertices_[point]; });
  }

 private:
  std::span<const Vector3> vertices_;
  int axis_ = 0;
  bool mirrored_ = false;
};

/// For each vertex, the first that is in the same place.
std::vector<std::uint32_t> firsts_of(const std::vector<Vector3>& vertices) {
  std::vector<std::uint32_t> order(vertices.size());
  std::iota(order.begin(), order.end(), 0U);
  std::ranges::sort(order, {}, [&](std::uint32_t index) {
    return std::tuple(vertices[index].x, vertices[index].y, vertices[index].z, index);
  });
  std::vector<std::uint32_t> firsts(vertices.size());
  for (std::size_t place = 0; place < order.size(); ++place) {
    const bool repeats = place > 0 && vertices[order[place]] == vertices[order[place - 1]];
    firsts[order[place]] = repeats ? firsts[order[place - 1]] : order[place];
  }
  return firsts;
}

/// Keeps the first of the triangles that have the same corners: in the same direction, or with `either_way` in any.
std::vector<Triangle> without_repeats(const std::vector<Triangle>& triangles, bool either_way) {
  std::vector<std::pair<Triangle, std::size_t>> keys;
  keys.reserve(triangles.size());
  for (Triangle key : triangles) {
    std::ranges::rotate(key, std::ranges::min_element(key));
    if (either_way && key[1] > key[2]) {
      std::swap(key[1], key[2]);
    }
    keys.emplace_back(key, keys.size());
  }
  std::ranges::sort(keys);
  std::vector<bool> repeats(keys.size());
  for (std::size_t place = 1; place < keys.size(); ++place) {
    repeats[keys[place].second] = keys[place].first == keys[place - 1].first;
  }
  std::vector<Triangle> kept;
  for (std::size_t index = 0; index < triangles.size(); ++index) {
    if (!repeats[index]) {
      kept.push_back(triangles[index]);
    }
  }
  return kept;
}

/// Whether every edge is passed as often one way as the other.
bool is_closed(const std::vector<Triangle>& triangles) {
  std::array<std::vector<std::uint64_t>, 2> edges;
  for (const Triangle& triangle : triangles) {
    for (std::size_t corner = 0; corner < 3; ++corner) {
      const std::uint32_t from = triangle[corner];
      const std::uint32_t to = triangle[(corner + 1) % 3];
      edges[from < to ? 0 : 1].push_back(std::uint64_t{std::min(from, to)} << 32 | std::max(from, to));
    }
  }
  std::ranges::for_each(edges, std::ranges::sort);
  return edges[0] == edges[1];
}

/// Numbers the vertices in order of use, so that the mesh does not depend on how the file lists them.
Mesh compacted(const std::vector<Vector3>& vertices, std::vector<Triangle> triangles) {
  constexpr std::uint32_t unused = 0xffff'ffffU;
  std::vector<std::uint32_t> numbers(vertices.size(), unused);
  std::vector<Vector3> used;
  for (Triangle& triangle : triangles) {
    for (std::uint32_t& corner : triangle) {
      if (numbers[corner] == unused) {
        numbers[corner] = static_cast<std::uint32_t>(used.size());
        used.push_back(vertices[corner]);
      }
      corner = numbers[corner];
    }
  }
  return {std::move(used), std::move(triangles)};
}

}  // namespace

void MeshBuilder::add_vertex(const Vector3& place) {
  if (vertices_.size() == max_vertices) {
    throw InputError("a mesh may have at most " + std::to_string(max_vertices) + " vertices");
  }
  vertices_.push_back(place);
}

void MeshBuilder::add_triangle(const Triangle& triangle) {
  if (triangles_.size() == limits::triangles) {
    throw InputError("a mesh may have at most " + std::to_string(limits::triangles) + " triangles");
  }
  triangles_.push_back(triangle);
}

void MeshBuilder::add_face(std::span<const std::uint32_t> corners) {
  if (corners.size() < 3 || corners.size() > limits::mesh_face_corners) {
    throw InputError("a face must have from 3 to " + std::to_string(limits::mesh_face_corners) + " corners, not " +
                     std::to_string(corners.size()));
  }
  if (corners.size() == 3) {
    add_triangle({corners[0], corners[1], corners[2]});
  } else {
    clip_ears(corners);
  }
}

void MeshBuilder::close_face(std::uint32_t corner_count) {
  std::vector<std::uint32_t> corners(corner_count);
  std::iota(corners.begin(), corners.end(), vertex_count() - corner_count);
  add_face(corners);
}

// Meisters' ear clipping. An ear is a corner that turns left and covers none of the corners that do not.
void MeshBuilder::clip_ears(std::span<const std::uint32_t> corners) {
  const FaceView view(vertices_, corners);
  std::vector<std::uint32_t> ring(corners.begin(), corners.end());
  const auto ear_at = [&](std::size_t tip) {
    return Triangle{ring[(tip + ring.size() - 1) % ring.size()], ring[tip], ring[(tip + 1) % ring.size()]};
  };
  const auto is_convex = [&](const Triangle& ear) { return view.turns_left(ear[0], ear[1], ear[2]); };
  std::vector<std::uint32_t> dents;
  for (std::size_t tip = 0; tip < ring.size(); ++tip) {
    if (!is_convex(ear_at(tip))) {
      dents.push_back(ring[tip]);
    }
  }
  for (std::size_t tip = 1, misses = 0; ring.size() > 2; tip %= ring.size()) {
    work_ += dents.size();
    if (work_ > max_work) {
      throw InputError("the faces have too many concave corners; export the mesh as triangles");
    }
    const Triangle ear = ear_at(tip);
    const auto is_covered = [&](std::uint32_t dent) { return view.covers(ear, dent); };
    // A face that crosses itself may have no ear. Then what is left of it becomes a fan.
    if (misses >= ring.size() || (is_convex(ear) && std::ranges::none_of(dents, is_covered))) {
      add_triangle(ear);
      misses = misses >= ring.size() ? misses : 0;
      ring.erase(ring.begin() + static_cast<std::ptrdiff_t>(tip));
    } else {
      ++misses;
      ++tip;
    }
  }
}

MeshFile MeshBuilder::finish() {
  if (triangles_.empty()) {
    return {.mesh = {.vertices = std::move(vertices_)}};
  }
  const std::size_t given = triangles_.size();
  const std::vector<std::uint32_t> firsts = firsts_of(vertices_);
  for (Triangle& triangle : triangles_) {
    triangle = {firsts[triangle[0]], firsts[triangle[1]], firsts[triangle[2]]};
  }
  std::erase_if(triangles_,
                [](const Triangle& each) { return each[0] == each[1] || each[1] == each[2] || each[2] == each[0]; });
  const auto has_no_area = [&](const Triangle& triangle) {
    return std::ranges::all_of(std::array{0, 1, 2}, [&](int axis) {
      return turn(vertices_[triangle[0]], vertices_[triangle[1]], vertices_[triangle[2]], axis) == Wide{};
    });
  };

  // Triangles back to back are repeats, unless they are the walls between solids that touch.
  std::vector<Triangle> kept = without_repeats(triangles_, true);
  bool closed = is_closed(kept);
  if (!closed && kept.size() < triangles_.size()) {
    std::vector<Triangle> walled = without_repeats(triangles_, false);
    if (walled.size() < 2 * kept.size() && is_closed(walled)) {
      kept = std::move(walled);
      closed = true;
    }
  }
  // A triangle with no area may be what seals a crack, so it goes only now.
  std::erase_if(kept, has_no_area);
  if (kept.empty()) {
    throw InputError("none of the faces has any area");
  }
  closed = closed || (kept.size() < given && is_closed(kept));
  const std::size_t dropped = given - kept.size();
  return {.mesh = compacted(vertices_, std::move(kept)), .dropped = dropped, .closed = closed};
}

}  // namespace pawl::scene
