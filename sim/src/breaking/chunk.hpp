#pragma once

#include <array>
#include <optional>
#include <vector>

#include "geometry/core.hpp"
#include "pawl/sim/scaled.hpp"

namespace pawl::wrecking {

/// A convex solid as the edges of its faces. A plane cuts that in one pass, with no hull to be found again.
class Chunk {
 public:
  explicit Chunk(const Polytope& hull);

  /// The parts behind and before a plane; none if either would be a sliver.
  [[nodiscard]] std::optional<std::array<Chunk, 2>> cut(const Vector3& point, const Vector3& normal) const;

  /// Each once, in an order that is the same on every machine.
  [[nodiscard]] std::vector<Vector3> corners() const;
  [[nodiscard]] Fixed width_along(const Vector3& direction) const;
  /// Of its bounding box.
  [[nodiscard]] const Vector3& size() const { return size_; }
  [[nodiscard]] const Vector3& centroid() const { return centroid_; }
  [[nodiscard]] Scaled volume() const { return volume_; }

 private:
  /// It runs anticlockwise round its face, seen from outside.
  struct Edge {
    Vector3 from{};
    Vector3 to{};
    std::uint32_t face = 0;
  };

  Chunk() = default;
  [[nodiscard]] std::optional<Chunk> part_behind(const Vector3& point, const Vector3& normal, bool flipped) const;
  void measure();

  /// Those of one face are together, in no order.
  std::vector<Edge> edges_;
  Vector3 size_{};
  Vector3 centroid_{};
  Scaled volume_{};
};

}  // namespace pawl::wrecking
