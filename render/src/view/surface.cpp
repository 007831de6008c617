#include "view/surface.hpp"

#include <algorithm>
#include <limits>
#include <numeric>
#include <span>
#include <tuple>

namespace pawl::render {
namespace {

constexpr std::uint32_t leaf_triangles = 16;

/// For each vertex, the first with the same position. STL files repeat every corner.
std::vector<std::uint32_t> weld(const std::vector<glm::vec3>& points) {
  std::vector<std::uint32_t> order(points.size());
  std::iota(order.begin(), order.end(), 0U);
  std::ranges::sort(order, {}, [&](std::uint32_t index) {
    return std::tuple(points[index].x, points[index].y, points[index].z, index);
  });
  std::vector<std::uint32_t> first(points.size());
  for (std::size_t place = 0; place < order.size(); ++place) {
    const bool repeated = place > 0 && points[order[place]] == points[order[place - 1]];
    first[order[place]] = repeated ? first[order[place - 1]] : order[place];
  }
  return first;
}

std::vector<Triangle> clean_triangles(const Mesh& mesh, const std::vector<glm::vec3>& points) {
  const std::vector<std::uint32_t> welded = weld(points);
  // Rising corners name a triangle whatever its winding.
  std::vector<std::pair<Triangle, Triangle>> named;
  for (const auto& [a, b, c] : mesh.triangles) {
    if (length(cross(points[b] - points[a], points[c] - points[a])) > 0) {
      Triangle name{welded[a], welded[b], welded[c]};
      const Triangle triangle = name;
      std::ranges::sort(name);
      named.emplace_back(name, triangle);
    }
  }
  std::ranges::sort(named);
  std::vector<Triangle> triangles;
  for (std::size_t place = 0; place < named.size(); ++place) {
    if (place == 0 || named[place].first != named[place - 1].first) {
      triangles.push_back(named[place].second);
    }
  }
  return triangles;
}

/// Halves the run across its longest side.
void add_nodes(Surface::Tree& tree, std::uint32_t first, std::uint32_t count) {
  const std::span<Triangle> run = std::span(tree.triangles).subspan(first, count);
  glm::vec3 low(std::numeric_limits<float>::max());
  glm::vec3 high = -low;
  for (const Triangle& triangle : run) {
    for (const std::uint32_t corner : triangle) {
      low = min(low, tree.points[corner]);
      high = max(high, tree.points[corner]);
    }
  }
  const glm::vec3 size = high - low;
  const std::size_t node = tree.nodes.size();
  // The margin covers rounding, so that a flat node is never missed.
  tree.nodes.push_back({0.5F * (low + high), 0.5F * size + 1e-5F * length(abs(low) + abs(high)), first, count});
  if (count > leaf_triangles) {
    const int shorter_axis = size.y > size.z ? 1 : 2;
    const int axis = size.x > size[shorter_axis] ? 0 : shorter_axis;
    std::ranges::nth_element(run, run.begin() + count / 2, {}, [&](const Triangle& triangle) {
      return tree.points[triangle[0]][axis] + tree.points[triangle[1]][axis] + tree.points[triangle[2]][axis];
    });
    add_nodes(tree, first, count / 2);
    add_nodes(tree, first + count / 2, count - count / 2);
  }
  tree.nodes[node].after = tree.nodes.size();
}

/// Moller and Trumbore's test. Triangles overlap by a hair, so that nothing slips between neighbours.
float share_before(glm::vec3 a, glm::vec3 b, glm::vec3 c, const Segment& segment) {
  constexpr float hair = 1e-4F;
  const glm::vec3 across = cross(segment.path, c - a);
  const float determinant = dot(b - a, across);
  if (determinant == 0) {
    return 1;
  }
  const glm::vec3 along = cross(segment.start - a, b - a);
  const float towards_b = dot(segment.start - a, across) / determinant;
  const float towards_c = dot(segment.path, along) / determinant;
  const float share = dot(c - a, along) / determinant;
  return towards_b >= -hair && towards_c >= -hair && towards_b + towards_c <= 1 + hair && share > 0 ? share : 1;
}

}  // namespace

Passage passage_through(glm::vec3 centre, glm::vec3 half_size, const Segment& segment) {
  const glm::vec3 start = segment.start - centre;
  Passage passage;
  for (int axis = 0; axis < 3; ++axis) {
    if (segment.path[axis] == 0) {
      passage.leave = std::abs(start[axis]) > half_size[axis] ? -1 : passage.leave;
      continue;
    }
    const float middle = -start[axis] / segment.path[axis];
    const float half_span = std::abs(half_size[axis] / segment.path[axis]);
    passage = {std::max(passage.enter, middle - half_span), std::min(passage.leave, middle + half_span)};
  }
  return passage;
}

Surface::Surface(const Shape& shape)
    : mesh_(mesh_of(shape)),
      two_sided_(std::holds_alternative<Mesh>(shape) || std::holds_alternative<HeightField>(shape)) {}

const Surface::Tree& Surface::tree() const {
  if (!tree_) {
    Tree tree;
    for (const Vector3& vertex : mesh_.vertices) {
      tree.points.push_back(to_float(vertex));
    }
    tree.triangles = clean_triangles(mesh_, tree.points);
    if (!tree.triangles.empty()) {
      add_nodes(tree, 0, static_cast<std::uint32_t>(tree.triangles.size()));
    }
    tree_ = std::move(tree);
  }
  return *tree_;
}

float Surface::clear_share(const Segment& segment) const {
  const auto& [points, triangles, nodes] = tree();
  float share = 1;
  for (std::size_t place = 0; place < nodes.size();) {
    const Node& node = nodes[place];
    const Passage passage = passage_through(node.centre, node.half_size, segment);
    const bool met = passage.enter <= std::min(passage.leave, share);
    if (met && node.count <= leaf_triangles) {
      for (const auto& [a, b, c] : std::span(triangles).subspan(node.first, node.count)) {
        share = std::min(share, share_before(points[a], points[b], points[c], segment));
      }
    }
    place = met ? place + 1 : node.after;
  }
  return share;
}

}  // namespace pawl::render
