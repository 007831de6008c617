// What each level of quality spends. The shaders make some more choices by the level itself.
#pragma once

#include "pawl/render/graphics.hpp"

namespace pawl::render {

/// By default, those of the highest level.
struct Settings {
  Quality level = Quality::high;
  /// A larger picture has its scene drawn smaller and stretched. Text stays sharp.
  std::uint32_t scene_pixels = UINT32_MAX;
  /// Along one side of a cascade, and of a face of a lamp's cube. The first is even, and the second a power of two.
  std::uint32_t shadow_texels = 2048;
  std::uint32_t lamp_texels = 512;
  /// Along one side of a tile of water. It must be even.
  std::uint32_t water_cells = 32;
  /// In heights of the grass: how far it is seen at its densest.
  float grass_reach = 20;

  /// 4x MSAA, refraction and the mirror in water go together, since the last two read resolved pictures.
  [[nodiscard]] bool is_rich() const { return level > Quality::low; }
  [[nodiscard]] bool darkens_contacts() const { return level == Quality::high; }
};

constexpr Settings settings_for(Quality level) {
  switch (level) {
    case Quality::low:
      return {level, 640 * 360, 640, 256, 16, 7};
    case Quality::medium:
      return {level, 1600 * 900, 1024, 256, 16, 12};
    default:
      return {};
  }
}

}  // namespace pawl::render
