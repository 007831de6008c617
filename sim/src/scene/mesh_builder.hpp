// From the faces of a file, as they come, to a clean mesh. All of it is exact, so every machine gets the same one.
#pragma once

#include <span>
#include <vector>

#include "pawl/sim/scene.hpp"

namespace pawl::scene {

/// Throws InputError beyond a limit.
class MeshBuilder {
 public:
  void add_vertex(const Vector3& place);
  [[nodiscard]] std::uint32_t vertex_count() const { return static_cast<std::uint32_t>(vertices_.size()); }
  /// Positions among the vertices so far. The face may be concave or warped.
  void add_face(std::span<const std::uint32_t> corners);
  /// Makes a face of the last vertices.
  void close_face(std::uint32_t corner_count);

  /// With no faces it gives the vertices alone.
  MeshFile finish();

 private:
  void add_triangle(const Triangle& triangle);
  void clip_ears(std::span<const std::uint32_t> corners);

  std::vector<Vector3> vertices_;
  std::vector<Triangle> triangles_;
  std::uint64_t work_ = 0;
};

}  // namespace pawl::scene
