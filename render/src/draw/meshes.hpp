// The one place that knows how each kind of shape is drawn.
#pragma once

#include <array>
#include <vector>

#include "view/figures.hpp"

namespace pawl::render {

/// The meshes that all boxes and round shapes share. Those of one kind run from fine to coarse.
enum class Stock : std::uint8_t {
  ball_finest,
  ball_fine,
  ball_medium,
  ball_coarse,
  drum_fine,
  drum_medium,
  drum_coarse,
  box
};
inline constexpr std::size_t stock_count = 8;

/// What the surface shader paints. The numbers are repeated in markings.glsl.
enum class Marking : std::uint8_t { edges, octants, bands, quarters, creases, land };

/// A stock mesh, fitted to one shape: each vertex is scaled, tapered, and moved along y by its share of the stretch.
/// A figure with a surface is drawn from that instead, as it is.
struct Fitting {
  Stock stock = Stock::box;
  Marking marking = Marking::edges;
  glm::vec3 scale{1};
  float stretch = 0;
  /// How much wider the top is than the middle, as a share. The bottom is that much narrower.
  float taper = 0;

  /// As in placement.glsl.
  [[nodiscard]] glm::vec3 apply(glm::vec4 vertex) const {
    const float width = 1 + taper * vertex.y;
    return glm::vec3(vertex) * scale * glm::vec3(width, 1, width) + glm::vec3(0, vertex.w * stretch, 0);
  }
};

/// For any figure but a compound. `pixels_per_metre` sets the level of detail.
Fitting fit(const Figure& figure, float pixels_per_metre);

/// Farther than any line is wide.
inline constexpr float no_crease = 1000;

struct Vertex {
  /// w is the share of the stretch: 1 or -1 on the two halves of a ball.
  glm::vec4 position;
  /// w is 1 where the taper tilts it.
  glm::vec4 normal;
  /// The distances to those of its triangle's edges that are creases. w is the body's thickness behind it.
  glm::vec4 gaps{no_crease};
};

/// Triangles run anticlockwise from the side that their normals face.
struct Model {
  std::vector<Vertex> vertices;
  std::vector<std::uint32_t> indices;
};

Model model_of(Stock stock);
/// The triangles keep the order of the surface's tree.
Model model_of(const Surface& surface);

}  // namespace pawl::render
