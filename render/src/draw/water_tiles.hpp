// Covers water with tiles of one grid, which grow with their distance. water.vert raises the waves on them.
#pragma once

#include "draw/surroundings.hpp"

namespace pawl::render {

struct WaterTile {
  /// Offsets in x and z. A side runs anticlockwise round its water, seen from above.
  glm::vec2 from;
  glm::vec2 to;
  /// A place in SurroundingsBlock::pools.
  float pool;
  /// The longer side of the tile, or of the tile that a side hangs from.
  float size;
  float is_side = 0;
  float unused = 0;
};

struct WaterTiles {
  std::vector<WaterTile> tops;
  std::vector<WaterTile> sides;
};

/// A tile has `cells` along each side.
WaterTiles tile_water(std::span<const SeenWater> waters, const Viewpoint& view, std::uint32_t cells);

}  // namespace pawl::render
