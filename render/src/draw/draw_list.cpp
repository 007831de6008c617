#include "draw/draw_list.hpp"

#include <algorithm>
#include <cmath>
#include <glm/ext/quaternion_common.hpp>
#include <limits>

#include "draw/palette.hpp"

namespace pawl::render {
namespace {

/// Haze hides the end of a large floor. It thins out for scenes that are viewed from afar.
constexpr float least_haze_distance = 500;
constexpr float haze_per_focus = 20;
/// What rests on the ground sinks in a little: by up to this share of half the ground's thickness.
constexpr float ground_overlap = 0.1F;

/// An item as the camera finds it.
struct Placed {
  const Item* item;
  glm::vec3 offset;
  float radius;
  /// To its farthest point.
  float reach;
  bool casts_shadow;
  ShapeInstance instance;
};

/// From the item's centre to its lowest or highest point, at most.
float half_height_of(const Item& item) {
  return dot(abs(conjugate(to_float(item.pose.rotation)) * glm::vec3(0, 1, 0)), half_size_of(item));
}

/// The height, from the camera, of the second lowest underside. Only the ground lies wholly below it, and as that has
/// nothing to shade, it need not fill every cascade.
float ground_level_of(const Frame& frame, const Viewpoint& view) {
  float lowest = std::numeric_limits<float>::max();
  float second = lowest;
  for (const Item& item : frame.items) {
    const float underside = view.offset_of(item.pose.position).y - half_height_of(item);
    second = std::min(second, std::max(lowest, underside));
    lowest = std::min(lowest, underside);
  }
  return second;
}

/// Nearest first, which spares the shading of what is hidden.
std::vector<Placed> place_items(const Frame& frame, const Viewpoint& view) {
  std::vector<Placed> items;
  items.reserve(frame.items.size());
  const float ground_level = ground_level_of(frame, view);
  for (const Item& item : frame.items) {
    const glm::vec3 offset = view.offset_of(item.pose.position);
    const float radius = length(half_size_of(item));
    const glm::quat rotation = to_float(item.pose.rotation);
    const Paint paint = paint_of(item);
    const bool is_ground = item.scenery && offset.y + (1 - ground_overlap) * half_height_of(item) <= ground_level;
    items.push_back({&item, offset, radius, length(offset) + radius, !is_ground,
                     ShapeInstance{.offset = offset,
                                   .rotation = {rotation.x, rotation.y, rotation.z, rotation.w},
                                   .colour = paint.colour,
                                   .gloss = paint.gloss,
                                   .tile = glm::vec4(paint.tile)}});
  }
  std::ranges::sort(items, {}, [](const Placed& placed) { return std::pair(placed.reach, placed.item); });
  return items;
}

/// `detail` gives an item's pixels per metre, or 0 to leave it out.
template <typename Detail>
Batches add_batches(std::span<const Placed> items, std::vector<ShapeInstance>& instances, Detail detail) {
  std::array<std::vector<ShapeInstance>, mesh_count> groups;
  for (const Placed& placed : items) {
    if (const float pixels_per_metre = detail(placed); pixels_per_metre > 0) {
      const Fitting fitting = fit(placed.item->look.shape, pixels_per_metre);
      ShapeInstance& instance = groups[static_cast<std::size_t>(fitting.mesh)].emplace_back(placed.instance);
      instance.marking = static_cast<float>(fitting.marking);
      instance.scale = fitting.scale;
      instance.stretch = fitting.stretch;
    }
  }
  Batches batches;
  for (std::size_t mesh = 0; mesh < mesh_count; ++mesh) {
    batches[mesh] = {static_cast<std::uint32_t>(instances.size()), static_cast<std::uint32_t>(groups[mesh].size())};
    instances.insert(instances.end(), groups[mesh].begin(), groups[mesh].end());
  }
  return batches;
}

/// A point that stays still and moves with the level, so that a level looks the same wherever it stands.
Vector3 anchor_of(const Frame& frame) {
  const auto scenery = std::ranges::find_if(frame.items, &Item::scenery);
  return scenery != frame.items.end() ? scenery->pose.position : Vector3{};
}

SceneBlock describe_scene(const Viewpoint& view, float focus, const Cascades& cascades, const Quality& quality) {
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

void add_names(const Frame& frame, const Shot& shot, const Viewpoint& view, Lettering& lettering) {
  for (const Player& player : std::span(frame.players).first(std::min(frame.players.size(), max_seats))) {
    const Item* item = frame.find(player.item);
    if (item == nullptr || player.seat == shot.followed) {
      continue;
    }
    const glm::vec3 top = view.offset_of(item->pose.position) + glm::vec3(0, length(half_size_of(*item)), 0);
    if (view.sees(top, 0)) {
      const glm::vec3 place = view.axes.measure(top);
      const glm::vec2 share = 0.5F + 0.5F * glm::vec2(place.x, -place.y) / (view.spread * place.z);
      lettering.add_label(player.name, share * glm::vec2(view.size.width, view.size.height));
    }
  }
}

}  // namespace

float focus_of(const Frame& frame, const Vector3& position) {
  float focus = frame.items.empty() ? 1 : std::numeric_limits<float>::max();
  for (const Item& item : frame.items) {
    focus = std::min(focus, length(to_float(item.pose.position - position)) + length(half_size_of(item)));
  }
  return focus;
}

DrawList make_draw_list(const Frame& frame, const Shot& shot, std::span<const std::string> overlay, PictureSize size,
                        const Quality& quality) {
  const Viewpoint view(shot.camera, size);
  const float focus = shot.focus ? *shot.focus : focus_of(frame, view.origin);
  const Cascades cascades = place_cascades(view, focus, anchor_of(frame), quality.shadow_texels);
  const std::vector<Placed> items = place_items(frame, view);

  DrawList list{.scene = describe_scene(view, focus, cascades, quality)};
  const float pixels_at_one_metre = static_cast<float>(size.height) / (2 * view.spread.y);
  list.seen = add_batches(items, list.instances, [&](const Placed& item) {
    const float nearest = std::max(item.reach - 2 * item.radius, near_distance);
    return view.sees(item.offset, item.radius) ? pixels_at_one_metre / nearest : 0;
  });
  for (std::size_t index = 0; index < cascade_count; ++index) {
    const Cascade& cascade = cascades[index];
    // The filter blurs outlines, so half the detail will do.
    const float detail = static_cast<float>(quality.shadow_texels) / (4 * cascade.half_side);
    list.casters[index] = add_batches(items, list.instances, [&](const Placed& item) {
      return item.casts_shadow && cascade.shaded_by(sun_axes().measure(item.offset), item.radius) ? detail : 0;
    });
  }

  Lettering lettering(size, list.patches);
  add_names(frame, shot, view, lettering);
  lettering.add_block(frame.text, Lettering::Corner::top_left);
  lettering.add_block(overlay, Lettering::Corner::bottom_left);
  return list;
}

}  // namespace pawl::render
