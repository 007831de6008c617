#include "draw/batches.hpp"

#include <algorithm>

namespace pawl::render {
namespace {

/// Larger surfaces are culled in runs of at most this many triangles.
constexpr std::uint32_t patch_triangles = 1024;

/// Sorts what one pass draws into batches.
class Batcher {
 public:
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

}  // namespace

Batches batch_by_mesh(std::span<const Placed> placed, const Detail& detail, std::vector<ShapeInstance>& instances) {
  Batcher batcher(detail);
  for (const Placed& one : placed) {
    batcher.add(one);
  }
  return batcher.finish(instances);
}

Batches batch_in_order(std::span<const Placed> placed, const Detail& detail, std::vector<ShapeInstance>& instances) {
  Batches batches;
  for (const Placed& one : placed) {
    const float pixels_per_metre = detail(one.centre, one.radius);
    if (pixels_per_metre <= 0) {
      continue;
    }
    const Fitting fitting = fit(*one.figure, pixels_per_metre);
    const std::shared_ptr<const Surface>& surface = one.figure->surface;
    if (batches.empty() || batches.back().stock != fitting.stock || batches.back().surface != surface ||
        batches.back().picture != one.picture) {
      const Run triangles{0, surface ? static_cast<std::uint32_t>(surface->tree().triangles.size()) : 0};
      batches.push_back(
          {{static_cast<std::uint32_t>(instances.size())}, fitting.stock, surface, triangles, one.picture});
    }
    ++batches.back().instances.count;
    instances.push_back(instance_of(one, fitting));
  }
  return batches;
}

}  // namespace pawl::render
