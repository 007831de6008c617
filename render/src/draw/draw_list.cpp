#include "draw/draw_list.hpp"

#include <algorithm>
#include <cmath>
#include <glm/ext/quaternion_common.hpp>
#include <limits>

#include "draw/batches.hpp"

namespace pawl::render {
namespace {

/// Haze hides the end of a large floor. It thins out for scenes that are viewed from afar.
constexpr float least_haze_distance = 500;
constexpr float haze_per_focus = 20;

/// A point that stays still and moves with the level, so that a level looks the same wherever it stands.
Vector3 anchor_of(const Frame& frame) {
  const auto scenery = std::ranges::find_if(frame.items, &Item::scenery);
  return scenery != frame.items.end() ? scenery->pose.position : Vector3{};
}

/// How far a diagram's items reach from its plane, with room to spare.
float depth_of(Props props, const Viewpoint& view) {
  float depth = near_distance;
  for (const Prop& prop : props) {
    const float extent = dot(abs(conjugate(prop.rotation) * glm::vec3(0, 0, 1)), prop.figure.half_size);
    depth = std::max(depth, std::abs(view.offset_of(prop.centre).z) + extent);
  }
  return 2 * depth;
}

SceneBlock describe_scene(const Viewpoint& view, float focus, const Cascades& cascades, const Settings& quality) {
  const Axes& sun = sun_axes();
  SceneBlock scene{.right = {view.axes.right, view.spread.x},
                   .up = {view.axes.up, view.spread.y},
                   .forward = {view.axes.forward, near_distance},
                   .sun_right = {sun.right, 0},
                   .sun_up = {sun.up, 0},
                   .sun_forward = {sun.forward, 0},
                   .picture_size = {view.size.width, view.size.height},
                   .haze_distance = std::max(least_haze_distance, haze_per_focus * focus),
                   .shadow_texels = static_cast<float>(quality.shadow_texels)};
  std::ranges::transform(cascades, scene.cascades.begin(),
                         [](const Cascade& cascade) { return glm::vec4(cascade.centre, 1 / cascade.half_side); });
  return scene;
}

void add_names(const Frame& frame, Props props, const Shot& shot, const Viewpoint& view, Lettering& lettering) {
  for (const Player& player : std::span(frame.players).first(std::min(frame.players.size(), max_seats))) {
    const Prop* prop = find_prop(props, player.item);
    if (prop == nullptr || player.seat == shot.followed) {
      continue;
    }
    const glm::vec3 top = view.offset_of(prop->centre) + glm::vec3(0, prop->radius(), 0);
    if (view.sees(top, 0)) {
      lettering.add_label(player.name, view.pixel_of(top));
    }
  }
}

}  // namespace

float focus_of(Props props, const Vector3& position) {
  float focus = props.empty() ? 1 : std::numeric_limits<float>::max();
  for (const Prop& prop : props) {
    focus = std::min(focus, length(to_float(prop.centre - position)) + prop.radius());
  }
  return focus;
}

DrawList make_draw_list(Figures& figures, const Frame& frame, const Shot& shot, std::span<const std::string> overlay,
                        PictureSize size, const Settings& quality) {
  std::vector<Prop> props = figures.props_of(frame);
  const Viewpoint view(shot.camera, size, frame.diagram);
  std::vector<SeenWater> waters = frame.diagram ? std::vector<SeenWater>{} : waters_in_view(frame, view);
  take_ice(props, waters);
  const float focus = shot.focus ? *shot.focus : focus_of(props, view.origin);
  const Cascades cascades = place_cascades(view, focus, anchor_of(frame), quality.shadow_texels);

  DrawList list{.scene = describe_scene(view, focus, cascades, quality)};
  if (view.diagram_distance) {
    list.scene.diagram_distance = *view.diagram_distance;
    list.scene.diagram_depth = depth_of(props, view);
  } else {
    std::vector<Lamp> lamps = lamps_of(frame, view);
    list.sprites = sprites_of(lamps, shot.effects, view);
    add_flashes(shot.effects, view, lamps);
    list.surroundings = describe_surroundings(std::move(lamps), waters, view);
    list.water = tile_water(waters, view, quality.water_cells);
  }
  add_batches(props, view, cascades, quality, list);

  if (shot.lettered) {
    Lettering lettering(size, list.patches);
    add_names(frame, props, shot, view, lettering);
    lettering.add_block(frame.text, Lettering::Corner::top_left);
    lettering.add_block(overlay, Lettering::Corner::bottom_left);
  }
  return list;
}

}  // namespace pawl::render
