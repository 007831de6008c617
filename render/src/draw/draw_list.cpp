#include "draw/draw_list.hpp"

#include <algorithm>
#include <cmath>
#include <glm/ext/quaternion_common.hpp>
#include <limits>
#include <numbers>

#include "indirect/transport.hpp"

namespace pawl::render {
namespace {

/// Haze hides the end of a large floor. It thins out for scenes that are viewed from afar.
constexpr float least_haze_distance = 500;
constexpr float haze_per_focus = 20;
/// The eye opens this much wider in the dark, and starts to where there is less than this share of the daylight.
constexpr float indoor_exposure = 1.5F;
constexpr float indoor_openness = 0.45F;
/// By night the moon stands in for the sun, and this much is left of the light from the sky.
const glm::vec3 moon_colour{0.035F, 0.05F, 0.09F};
const glm::vec3 night_tint{0.012F, 0.017F, 0.03F};
/// In texels. What is smaller casts no shadow that the filter would leave.
constexpr float least_caster_radius = 0.3F;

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

PictureSize scene_size_for(PictureSize size, const Settings& settings) {
  const double scale = std::sqrt(settings.scene_pixels / (static_cast<double>(size.width) * size.height));
  const auto shrink = [scale](std::uint32_t side) { return static_cast<std::uint32_t>(std::ceil(scale * side)); };
  return scale < 1 ? PictureSize{shrink(size.width), shrink(size.height)} : size;
}

SceneBlock describe_scene(const Frame& frame, const Viewpoint& view, float focus, const Cascades& cascades,
                          const DrawList& list) {
  const Axes& sun = sun_axes();
  const Volume& volume = *list.volume;
  const float day = std::clamp(to_float(frame.daylight), 0.0F, 1.0F);
  const float outdoors = glm::smoothstep(0.0F, indoor_openness, day * volume.openness_at(view.origin));
  const double seconds = static_cast<double>(frame.tick) / tick_rate_of(frame);
  SceneBlock scene{.right = {view.axes.right, view.spread.x},
                   .up = {view.axes.up, view.spread.y},
                   .forward = {view.axes.forward, near_distance},
                   .sun_right = {sun.right, 0},
                   .sun_up = {sun.up, 0},
                   .sun_forward = {sun.forward, 0},
                   .sun_colour = mix(moon_colour, sun_colour, day),
                   .exposure = glm::mix(indoor_exposure, 1.0F, outdoors),
                   .daylight = mix(night_tint, glm::vec3(1), day),
                   .seconds = static_cast<float>(std::fmod(seconds, 2 * std::numbers::pi)),
                   .first_probe = view.offset_of(volume.first_probe),
                   .probes_per_metre = 1 / volume.spacing,
                   .probe_counts = volume.counts,
                   .picture_size = {view.size.width, view.size.height},
                   .scene_size = {list.scene_size.width, list.scene_size.height},
                   .haze_distance = std::max(least_haze_distance, haze_per_focus * focus),
                   .shadow_texels = static_cast<float>(list.settings.shadow_texels)};
  std::ranges::transform(cascades, scene.cascades.begin(),
                         [](const Cascade& cascade) { return glm::vec4(cascade.centre, 1 / cascade.half_side); });
  return scene;
}

float detail_in_view(const Viewpoint& view, glm::vec3 offset, float radius) {
  return view.sees(offset, radius) ? view.pixels_per_metre(offset, radius) : 0;
}

/// Which of two panes is drawn first hardly shows, so glass need not keep its order.
Shapes batch_shapes(const Placing& placing, const Detail& detail, std::vector<ShapeInstance>& instances) {
  return {batch_by_mesh(placing.opaque, detail, instances), batch_in_order(placing.pictured, detail, instances),
          batch_by_mesh(placing.glass, detail, instances)};
}

void add_sun_casters(Placing placing, const Viewpoint& view, const Cascades& cascades, DrawList& list) {
  std::erase_if(placing.opaque, [](const Placed& one) { return !one.casts_shadow; });
  for (std::size_t index = 0; index < cascade_count; ++index) {
    const Cascade& cascade = cascades[index];
    const float texels_per_metre = static_cast<float>(list.settings.shadow_texels) / (2 * cascade.half_side);
    const Detail in_cascade = [&](glm::vec3 offset, float radius) {
      if (radius * texels_per_metre <= least_caster_radius || !cascade.shaded_by(sun_axes().measure(offset), radius)) {
        return 0.0F;
      }
      // The filter blurs outlines, so half the detail will do. A finer mesh than is seen would shade the seen one.
      const float seen = detail_in_view(view, offset, radius);
      return seen > 0 ? std::min(seen, 0.5F * texels_per_metre) : 0.5F * texels_per_metre;
    };
    list.casters[index] = batch_shapes(placing, in_cascade, list.instances);
  }
}

/// The mirror lies in the nearest water that the camera is above.
void add_mirrored(const Placing& placing, const Viewpoint& view, DrawList& list) {
  for (const auto& pool :
       std::span(list.surroundings.pools).first(static_cast<std::size_t>(list.surroundings.pool_count))) {
    list.scene.mirror_height = pool.high.y < 0 ? pool.high.y : list.scene.mirror_height;
  }
  const float level = list.scene.mirror_height;
  const Detail in_mirror = [&](glm::vec3 offset, float radius) {
    return offset.y + radius > level ? 0.5F * detail_in_view(view, {offset.x, 2 * level - offset.y, offset.z}, radius)
                                     : 0;
  };
  if (level < 0 && !list.water.tops.empty()) {
    list.mirrored = batch_by_mesh(placing.opaque, in_mirror, list.instances);
  }
}

void add_names(const Frame& frame, Props props, const Shot& shot, const Viewpoint& view, Lettering& lettering) {
  for (const Player& player : std::span(frame.players).first(std::min(frame.players.size(), max_seats))) {
    const Prop* prop = find_prop(props, player.item);
    if (prop == nullptr || player.seat == shot.followed) {
      continue;
    }
    const glm::vec3 centre = view.offset_of(prop->centre);
    const glm::vec3 top = centre + glm::vec3(0, prop->radius(), 0);
    if (view.sees(top, 0) && (in_sight(props, view, top) || in_sight(props, view, centre))) {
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

DrawList make_draw_list(Groundwork& groundwork, const Frame& frame, const Shot& shot, PictureSize size,
                        const Settings& settings) {
  std::vector<Prop> props = groundwork.figures.props_of(frame);
  const Viewpoint view(shot.camera, size, frame.diagram);
  std::vector<SeenWater> waters;
  std::vector<Trimming> trimmings;
  if (!frame.diagram) {
    waters = waters_in_view(frame, view);
    take_ice(frame, props, waters);
    add_turf(frame, trimmings);
    add_casings(props, shot.effects, trimmings);
  }
  const float focus = shot.focus ? *shot.focus : focus_of(props, view.origin);
  const Cascades cascades = place_cascades(view, focus, anchor_of(frame), settings.shadow_texels);

  DrawList list{.settings = settings, .scene_size = scene_size_for(size, settings)};
  list.volume = groundwork.bakery.volume_for(frame, frame.diagram ? Props{} : props);
  list.scene = describe_scene(frame, view, focus, cascades, list);
  Placing placing = place_props(frame, props, trimmings, view);
  list.pictures = std::move(placing.pictures);
  list.seen = batch_shapes(placing, std::bind_front(detail_in_view, view), list.instances);

  std::vector<Lamp> lamps =
      frame.diagram ? std::vector<Lamp>{} : lamps_of(frame, shot.effects, settings.is_rich(), view);
  list.lamp_faces = groundwork.lamp_shadows.update(lamps, placing, settings.lamp_texels, list.instances);
  list.lamp_atlas = groundwork.lamp_shadows.atlas_size();
  list.surroundings = describe_surroundings(lamps, waters, view);
  list.surroundings.lamp_texel = 1.0F / glm::vec2(list.lamp_atlas.width, list.lamp_atlas.height);
  list.surroundings.lamp_texels = static_cast<float>(settings.lamp_texels);

  if (view.diagram_distance) {
    list.scene.diagram_distance = *view.diagram_distance;
    list.scene.diagram_depth = depth_of(props, view);
  } else {
    list.has_lamps = !frame.lights.empty() || !lamps.empty();
    list.has_water = !frame.waters.empty();
    list.has_ice = std::ranges::any_of(frame.waters, &Water::frozen);
    list.is_submerged = is_submerged(frame, view.origin);
    list.water = tile_water(waters, view, settings.water_cells);
    list.tufts = tufts_of(frame, props, shot.effects, settings.grass_reach, view);
    list.marks = marks_of(props, shot.effects, view);
    list.sprites = sprites_of(lamps, shot.effects, view);
    if (settings.is_rich()) {
      add_mirrored(placing, view, list);
    }
    add_sun_casters(std::move(placing), view, cascades, list);
  }

  if (shot.lettered) {
    Lettering lettering(size, list.patches);
    add_names(frame, props, shot, view, lettering);
    lettering.add_block(frame.text, Lettering::Corner::top_left);
  }
  return list;
}

}  // namespace pawl::render
