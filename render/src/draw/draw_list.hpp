// A frame, turned into exactly what the passes send to the device. Nothing here touches Vulkan.
#pragma once

#include <optional>

#include "draw/cascades.hpp"
#include "draw/lettering.hpp"
#include "draw/meshes.hpp"
#include "draw/sprites.hpp"
#include "draw/water_tiles.hpp"

namespace pawl::render {

struct Settings {
  bool multisampled = true;
  /// Along one side of one cascade.
  std::uint32_t shadow_texels = 2048;
  /// Along one side of the shadow filter.
  std::uint32_t shadow_taps = 3;
  /// Along one side of a tile of water. It must be even.
  std::uint32_t water_cells = 32;
  /// A larger picture has its scene drawn smaller and stretched. Text stays sharp.
  std::uint32_t scene_pixels = UINT32_MAX;
};

struct Shot {
  Camera camera{};
  /// The distance of what matters most, which sets the scale of shadows and haze. By default, focus_of().
  std::optional<float> focus{};
  /// This player's name would only be in the way.
  std::optional<Seat> followed{};
  std::vector<AgedEffect> effects{};
  /// False in a window, whose interface writes the names and text.
  bool lettered = true;
};

/// The smallest distance from `position` that takes in a whole item.
float focus_of(Props props, const Vector3& position);

/// The uniform block of scene.glsl, which describes the members.
struct SceneBlock {
  glm::vec4 right, up, forward;
  glm::vec4 sun_right, sun_up, sun_forward;
  std::array<glm::vec4, cascade_count> cascades;
  glm::vec2 picture_size;
  float haze_distance;
  float shadow_texels;
  float diagram_distance;
  float diagram_depth;
};

/// One item or part, as instance.glsl reads it.
struct ShapeInstance {
  glm::vec3 offset;
  float marking;
  glm::vec4 rotation;
  glm::vec3 scale;
  float stretch;
  float taper;
  float tile;
  float line_width;
  float is_glass;
  glm::vec3 colour;
  float gloss;
  /// With a picture: the planes that measure a point's share of its width and height.
  glm::vec4 across;
  glm::vec4 down;
};

struct Run {
  std::uint32_t first = 0;
  std::uint32_t count = 0;
};

/// What one call draws: instances of a stock mesh, or of some of a surface's triangles.
struct Batch {
  Run instances{};
  Stock stock = Stock::box;
  std::shared_ptr<const Surface> surface{};
  Run triangles{};
  /// For pictured batches: a place in DrawList::pictures.
  std::size_t picture = 0;
};
using Batches = std::vector<Batch>;

/// The same for all copies of a sound picture, while any of them lives.
using PictureKey = std::pair<std::uintptr_t, std::uint32_t>;
inline PictureKey key_of(const Picture& picture) {
  return {reinterpret_cast<std::uintptr_t>(picture.pixels.begin()), picture.width};
}

struct DrawList {
  SceneBlock scene{};
  SurroundingsBlock surroundings{};
  std::vector<ShapeInstance> instances;
  /// The distinct ones of the frame, whether they are in view or not.
  std::vector<Picture> pictures;
  /// What is opaque comes nearest first, and the other two farthest first.
  Batches seen{};
  Batches pictured{};
  Batches glass{};
  std::array<Batches, cascade_count> casters{};
  std::array<Batches, cascade_count> pictured_casters{};
  WaterTiles water{};
  std::vector<Sprite> sprites;
  std::vector<Patch> patches;
};

DrawList make_draw_list(Figures& figures, const Frame& frame, const Shot& shot, std::span<const std::string> overlay,
                        PictureSize size, const Settings& quality);

}  // namespace pawl::render
