// A frame, turned into exactly what the passes send to the device. Nothing here touches Vulkan.
#pragma once

#include <optional>

#include "draw/cascades.hpp"
#include "draw/grass.hpp"
#include "draw/gunplay.hpp"
#include "draw/lamp_shadows.hpp"
#include "draw/lettering.hpp"
#include "draw/settings.hpp"
#include "draw/sprites.hpp"
#include "draw/water_tiles.hpp"
#include "indirect/volume.hpp"

namespace pawl::render {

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
  glm::vec3 sun_colour;
  float exposure;
  glm::vec3 daylight;
  float seconds;
  glm::vec3 first_probe;
  float probes_per_metre;
  glm::vec3 probe_counts;
  float mirror_height;
  glm::vec2 picture_size;
  glm::vec2 scene_size;
  float haze_distance;
  float shadow_texels;
  float diagram_distance;
  float diagram_depth;
};

/// Sorted by how they are drawn.
struct Shapes {
  /// What is opaque comes nearest first, and the other two farthest first.
  Batches opaque{};
  Batches pictured{};
  Batches glass{};
};

struct DrawList {
  Settings settings{};
  /// The picture's, or less.
  PictureSize scene_size{};
  SceneBlock scene{};
  SurroundingsBlock surroundings{};
  std::shared_ptr<const Volume> volume{};
  /// Whether the frame has any, in view or not, so that turning round does not call for other shaders.
  bool has_lamps = false;
  bool has_water = false;
  bool has_ice = false;
  bool is_submerged = false;

  std::vector<ShapeInstance> instances{};
  /// The distinct ones of the frame, whether they are in view or not.
  std::vector<Picture> pictures{};
  Shapes seen{};
  std::array<Shapes, cascade_count> casters{};
  /// What the nearest water mirrors.
  Batches mirrored{};
  PictureSize lamp_atlas{1, 1};
  std::vector<LampFace> lamp_faces{};

  WaterTiles water{};
  std::vector<Tuft> tufts{};
  std::vector<Mark> marks{};
  std::vector<Sprite> sprites{};
  std::vector<Patch> patches{};
};

/// What is kept from one picture to the next. It saves work, and has no say in what a picture shows.
struct Groundwork {
  Figures figures{};
  LampShadows lamp_shadows{};
  Bakery bakery{Pace::patient};
};

DrawList make_draw_list(Groundwork& groundwork, const Frame& frame, const Shot& shot, PictureSize size,
                        const Settings& settings);

}  // namespace pawl::render
