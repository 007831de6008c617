#include "breaking/chunk.hpp"

#include <algorithm>
#include <tuple>

#include "breaking/breaking_tuning.hpp"
#include "numbers/algebra.hpp"
#include "tuning.hpp"

namespace pawl::wrecking {

Chunk::Chunk(const Polytope& hull) {
  std::uint32_t number = 0;
  for (const Polytope::Face& face : hull.faces) {
    std::uint32_t from = face.corners.back();
    for (const std::uint32_t to : face.corners) {
      edges_.push_back({hull.vertices[from], hull.vertices[to], number});
      from = to;
    }
    ++number;
  }
  measure();
}

std::optional<std::array<Chunk, 2>> Chunk::cut(const Vector3& point, const Vector3& normal) const {
  std::optional<Chunk> behind = part_behind(point, normal, false);
  std::optional<Chunk> before = part_behind(point, normal, true);
  if (!behind || !before) {
    return std::nullopt;
  }
  return std::array{std::move(*behind), std::move(*before)};
}

/// A face that the plane crosses is closed by a new edge. Those edges, reversed, make the face of the cut.
std::optional<Chunk> Chunk::part_behind(const Vector3& point, const Vector3& normal, bool flipped) const {
  const auto height = [&](const Vector3& corner) { return dot(corner - point, normal); };
  // From the lower end, so that both faces of an edge, and both parts, get the same point.
  const auto crossing = [&](const Vector3& low, const Vector3& high) {
    return low + (high - low) * (height(low) / (height(low) - height(high)));
  };
  Chunk part;
  part.edges_.reserve(2 * edges_.size());
  std::vector<Edge> cap;
  std::optional<Vector3> leaves;
  std::optional<Vector3> returns;
  for (const Edge& edge : edges_) {
    const bool starts_low = height(edge.from) < 0;
    const bool starts_inside = starts_low != flipped;
    if (starts_low == (height(edge.to) < 0)) {
      if (starts_inside) {
        part.edges_.push_back(edge);
      }
      continue;
    }
    const Vector3 middle = starts_low ? crossing(edge.from, edge.to) : crossing(edge.to, edge.from);
    part.edges_.push_back({starts_inside ? edge.from : middle, starts_inside ? middle : edge.to, edge.face});
    (starts_inside ? leaves : returns) = middle;
    if (leaves && returns) {
      part.edges_.push_back({*leaves, *returns, edge.face});
      cap.push_back({*returns, *leaves, edges_.back().face + 1});
      leaves = returns = std::nullopt;
    }
  }
  part.edges_.insert(part.edges_.end(), cap.begin(), cap.end());
  if (cap.empty() || part.width_along(normal) < tuning::least_cut_width) {
    return std::nullopt;
  }
  part.measure();
  return part.volume_ > 0 ? std::optional(std::move(part)) : std::nullopt;
}

/// By tetrahedra, within the bounding box scaled to a unit cube, so that no size of body loses digits.
void Chunk::measure() {
  Bounds bounds{edges_.front().from, edges_.front().from};
  for (const Edge& edge : edges_) {
    bounds = {each_min(bounds.min, edge.from), each_max(bounds.max, edge.from)};
  }
  size_ = each_max(bounds.max - bounds.min, splat(tuning::coincident));
  const Vector3 scale{1 / size_.x, 1 / size_.y, 1 / size_.z};
  const Vector3 origin = edges_.front().from;
  const auto scaled = [&](const Vector3& corner) { return each_times(corner - origin, scale); };
  Fixed six_volumes;
  Vector3 moment;
  const Edge* first = &edges_.front();
  for (const Edge& edge : edges_) {
    first = edge.face == first->face ? first : &edge;
    const Vector3 a = scaled(first->from);
    const Vector3 b = scaled(edge.from);
    const Vector3 c = scaled(edge.to);
    const Fixed part = dot(a, cross(b, c));
    six_volumes += part;
    moment += (a + b + c) * part;
  }
  volume_ = Scaled(six_volumes) * size_.x * size_.y * size_.z / 6;
  centroid_ = six_volumes > 0 ? origin + each_times(moment / (4 * six_volumes), size_) : origin;
}

std::vector<Vector3> Chunk::corners() const {
  std::vector<Vector3> corners(edges_.size());
  std::ranges::transform(edges_, corners.begin(), &Edge::from);
  std::ranges::sort(corners, {}, [](const Vector3& corner) { return std::tuple(corner.x, corner.y, corner.z); });
  corners.erase(std::ranges::unique(corners).begin(), corners.end());
  return corners;
}

Fixed Chunk::width_along(const Vector3& direction) const {
  Fixed low;
  Fixed high;
  for (const Edge& edge : edges_) {
    const Fixed height = dot(edge.from - edges_.front().from, direction);
    low = std::min(low, height);
    high = std::max(high, height);
  }
  return high - low;
}

}  // namespace pawl::wrecking
