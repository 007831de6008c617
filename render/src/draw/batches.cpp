#include "draw/batches.hpp"

#include <algorithm>
#include <functional>
#include <limits>
#include <tuple>

#include "draw/palette.hpp"

namespace pawl::render {
namespace {

/// What rests on the ground sinks in a little: by up to this share of half the ground's thickness.
constexpr float ground_overlap = 0.1F;
/// Larger surfaces are culled in runs of at most this many triangles.
constexpr std::uint32_t patch_triangles = 1024;
/// Items times parts has no other bound.
constexpr std::size_t max_placed = std::size_t{1} << 21;

/// An item, or a part of one, as the camera finds it.
struct Placed {
  const Item* item;
  const Figure* figure;
  /// Of its origin.
  glm::vec3 offset;
  glm::quat rotation;
  bool casts_shadow;
  glm::vec3 centre = offset_of(figure->centre);
  float radius = length(figure->half_size);
  /// To its farthest point.
  float reach = length(centre) + radius;
  Paint paint = paint_of(*item, *figure);

  [[nodiscard]] glm::vec3 offset_of(glm::vec3 point) const { return offset + rotation * point; }
};

/// The height, from the camera, of the second lowest underside. Only the ground lies wholly below it, and as that has
/// nothing to shade, it need not fill every cascade.
float ground_level_of(Props props, const Viewpoint& view) {
  float lowest = std::numeric_limits<float>::max();
  float second = lowest;
  for (const Prop& prop : props) {
    const float underside = view.offset_of(prop.centre).y - prop.half_height();
    second = std::min(second, std::max(lowest, underside));
    lowest = std::min(lowest, underside);
  }
  return second;
}

/// Nearest first, which spares the shading of what is hidden.
std::vector<Placed> place_props(Props props, const Viewpoint& view) {
  std::vector<Placed> placed;
  placed.reserve(props.size());
  const float ground_level = ground_level_of(props, view);
  for (const Prop& prop : props) {
    const glm::vec3 offset = view.offset_of(prop.item->pose.position);
    if (!prop.figure.pieces) {
      // A surface may shade itself.
      const bool is_ground = prop.item->scenery && !prop.figure.surface &&
                             offset.y + (1 - ground_overlap) * prop.half_height() <= ground_level;
      placed.push_back({prop.item, &prop.figure, offset, prop.rotation, !is_ground});
    } else if (placed.size() + prop.figure.pieces->size() <= max_placed) {
      for (const auto& [figure, position, rotation] : *prop.figure.pieces) {
        placed.push_back({prop.item, &figure, offset + prop.rotation * position, prop.rotation * rotation, true});
      }
    }
  }
  std::ranges::sort(placed, {}, [](const Placed& one) { return std::tuple(one.reach, one.item, one.figure); });
  return placed;
}

ShapeInstance instance_of(const Placed& placed, const Fitting& fitting) {
  return {.offset = placed.offset,
          .marking = static_cast<float>(fitting.marking),
          .rotation = {placed.rotation.x, placed.rotation.y, placed.rotation.z, placed.rotation.w},
          .scale = fitting.scale,
          .stretch = fitting.stretch,
          .taper = fitting.taper,
          .tile = placed.paint.tile,
          .line_width = fitting.line_width,
          .colour = placed.paint.colour,
          .gloss = placed.paint.gloss};
}

/// Sorts what one pass draws into batches.
class Batcher {
 public:
  /// Gives the pixels per metre for a ball, or 0 to leave it out.
  using Detail = std::function<float(glm::vec3 offset, float radius)>;

  explicit Batcher(Detail detail) : detail_(std::move(detail)), groups_(stock_count) {}

  void add(const Placed& placed) {
    if (const float pixels_per_metre = detail_(placed.centre, placed.radius); pixels_per_metre > 0) {
      const Fitting fitting = fit(*placed.figure, pixels_per_metre);
      Group& group =
          placed.figure->surface ? group_of(placed.figure->surface) : groups_[static_cast<std::size_t>(fitting.stock)];
      group.instances.push_back(instance_of(placed, fitting));
      group.latest = &placed;
      group.batch.stock = fitting.stock;
    }
  }

  Batches finish(std::vector<ShapeInstance>& instances) {
    Batches batches;
    for (Group& group : groups_) {
      Batch& batch = group.batch;
      batch.instances = {static_cast<std::uint32_t>(instances.size()),
                         static_cast<std::uint32_t>(group.instances.size())};
      instances.insert(instances.end(), group.instances.begin(), group.instances.end());
      if (batch.surface && batch.instances.count == 1) {
        add_patches(batch, *group.latest, batches);
      } else if (batch.instances.count > 0) {
        batches.push_back(batch);
      }
    }
    return batches;
  }

 private:
  struct Group {
    Batch batch{};
    std::vector<ShapeInstance> instances{};
    const Placed* latest = nullptr;
  };

  Group& group_of(const std::shared_ptr<const Surface>& surface) {
    const auto [entry, is_new] = places_.try_emplace(surface.get(), groups_.size());
    if (is_new) {
      const auto count = static_cast<std::uint32_t>(surface->tree().triangles.size());
      groups_.push_back({.batch = {.surface = surface, .triangles = {0, count}}});
    }
    return groups_[entry->second];
  }

  /// Most of a terrain lies outside the view, and outside the finer cascades.
  void add_patches(Batch batch, const Placed& placed, Batches& batches) const {
    const std::vector<Surface::Node>& nodes = batch.surface->tree().nodes;
    for (std::size_t place = 0; place < nodes.size();) {
      const Surface::Node& node = nodes[place];
      const bool wanted = detail_(placed.offset_of(node.centre), length(node.half_size)) > 0;
      const bool small = node.count <= patch_triangles;
      place = wanted && !small ? place + 1 : node.after;
      if (!wanted || !small) {
        continue;
      }
      Run* last = !batches.empty() && batches.back().surface == batch.surface ? &batches.back().triangles : nullptr;
      if (last != nullptr && last->first + last->count == node.first) {
        last->count += node.count;
      } else {
        batch.triangles = {node.first, node.count};
        batches.push_back(batch);
      }
    }
  }

  Detail detail_;
  /// The stock meshes, then surfaces as they are met: addresses must not decide which of two flush faces shows.
  std::vector<Group> groups_;
  std::map<const Surface*, std::size_t> places_;
};

Batches batch_seen(std::span<const Placed> placed, const Viewpoint& view, std::vector<ShapeInstance>& instances) {
  const float pixels_at_one_metre = static_cast<float>(view.size.height) / (2 * view.spread.y);
  Batcher batcher([&](glm::vec3 offset, float radius) {
    return view.sees(offset, radius) ? pixels_at_one_metre / std::max(length(offset) - radius, near_distance) : 0;
  });
  for (const Placed& one : placed) {
    batcher.add(one);
  }
  return batcher.finish(instances);
}

Batches batch_casters(std::span<const Placed> placed, const Cascade& cascade, const Quality& quality,
                      std::vector<ShapeInstance>& instances) {
  // The filter blurs outlines, so half the detail will do.
  const float detail = static_cast<float>(quality.shadow_texels) / (4 * cascade.half_side);
  Batcher batcher([&](glm::vec3 offset, float radius) {
    return cascade.shaded_by(sun_axes().measure(offset), radius) ? detail : 0;
  });
  for (const Placed& one : placed) {
    if (one.casts_shadow) {
      batcher.add(one);
    }
  }
  return batcher.finish(instances);
}

}  // namespace

void add_batches(Props props, const Viewpoint& view, const Cascades& cascades, const Quality& quality, DrawList& list) {
  const std::vector<Placed> placed = place_props(props, view);
  list.seen = batch_seen(placed, view, list.instances);
  for (std::size_t index = 0; index < cascade_count; ++index) {
    list.casters[index] = batch_casters(placed, cascades[index], quality, list.instances);
  }
}

}  // namespace pawl::render
