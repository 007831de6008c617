// The one place that knows how each kind of shape is drawn.
#pragma once

#include <array>
#include <vector>

#include "view/viewpoint.hpp"

namespace pawl::render {

enum class Mesh : std::uint8_t { ball_fine, ball_medium, ball_coarse, box };
inline constexpr std::size_t mesh_count = 4;

/// What the surface shader paints. The numbers are repeated in markings.glsl.
enum class Marking : std::uint8_t { edges, octants, bands };

/// A shared mesh, fitted to one shape: each vertex is scaled, then moved along y by its share of the stretch.
struct Fitting {
  Mesh mesh = Mesh::box;
  Marking marking = Marking::edges;
  glm::vec3 scale{1};
  float stretch = 0;
};

/// `pixels_per_metre` sets the level of detail.
Fitting fit(const Shape& shape, float pixels_per_metre);

struct Vertex {
  /// w is the share of the stretch: 1 or -1 on the two halves of a ball.
  glm::vec4 position;
  glm::vec4 normal;
};

/// Every mesh, in one pair of arrays. Triangles run anticlockwise from outside.
struct MeshStore {
  struct Range {
    std::uint32_t first_index = 0;
    std::uint32_t index_count = 0;
  };

  std::vector<Vertex> vertices;
  std::vector<std::uint32_t> indices;
  std::array<Range, mesh_count> ranges;
};

MeshStore make_meshes();

}  // namespace pawl::render
