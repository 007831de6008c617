#include "draw/water_tiles.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace pawl::render {
namespace {

/// A tile is quartered while it is nearer than this many times its size. Repeated in water.vert.
constexpr double split_distance = 2.5;
/// Cells this many radians of the shortest wave apart follow it to within 1% of its amplitude.
constexpr double finest_angle = 0.25;
constexpr int max_splits = 16;
/// Long water starts as a row of up to this many tiles, so that they are nearly square.
constexpr double max_roots = 64;

class Tiler {
 public:
  Tiler(const Water& water, std::size_t pool, const Viewpoint& view, std::uint32_t cells, WaterTiles& tiles)
      : view_(view),
        tiles_(tiles),
        pool_(static_cast<float>(pool)),
        low_(to_double(water.region.min - view.origin)),
        high_(to_double(water.region.max - view.origin)),
        cells_(cells) {
    if (water.frozen) {
      return;
    }
    for (const Swell& swell : water.swells) {
      note_wave(swell.amplitude, std::hypot(to_double(swell.wave_x), to_double(swell.wave_z)));
    }
    for (const Ripple& ripple : water.ripples) {
      note_wave(ripple.amplitude, ripple.width > 0 ? 1.5 * std::numbers::pi / to_double(ripple.width) : 0);
    }
  }

  void add_all() {
    const glm::dvec2 extent(high_.x - low_.x, high_.z - low_.z);
    const double shorter = std::min(extent.x, extent.y);
    if (shorter <= 0) {
      return;
    }
    const glm::dvec2 count = min(glm::round(extent / shorter), max_roots);
    for (int x = 0; x < static_cast<int>(count.x); ++x) {
      for (int z = 0; z < static_cast<int>(count.y); ++z) {
        add({x, z}, count, 0);
      }
    }
  }

 private:
  void note_wave(Fixed amplitude, double radians_per_metre) {
    tallest_ += std::abs(to_double(amplitude));
    sharpest_ = std::max(sharpest_, radians_per_metre);
  }

  /// Neighbours get the very same numbers for the corners that they share.
  [[nodiscard]] glm::dvec2 place_of(glm::dvec2 share) const {
    return glm::dvec2(low_.x, low_.z) * (1.0 - share) + glm::dvec2(high_.x, high_.z) * share;
  }

  /// The tile at `index`, of `count` along x and z.
  void add(glm::dvec2 index, glm::dvec2 count, int splits) {
    const glm::dvec2 from = place_of(index / count);
    const glm::dvec2 to = place_of((index + 1.0) / count);
    const bool at_edge = std::min({index.x, index.y, count.x - 1 - index.x, count.y - 1 - index.y}) == 0;
    const glm::dvec3 low(from.x, at_edge ? low_.y : high_.y - tallest_, from.y);
    const glm::dvec3 high(to.x, high_.y + tallest_, to.y);
    if (!view_.sees(0.5 * (low + high), static_cast<float>(0.5 * distance(low, high)))) {
      return;
    }
    const double size = std::max((high_.x - low_.x) / count.x, (high_.z - low_.z) / count.y);
    const double range = length(glm::dvec3(clamp(glm::dvec2(0), min(from, to), max(from, to)), high_.y));
    if (range < split_distance * size && sharpest_ * size > finest_angle * cells_ && splits < max_splits) {
      for (const glm::dvec2 quarter : {glm::dvec2(0, 0), glm::dvec2(1, 0), glm::dvec2(0, 1), glm::dvec2(1, 1)}) {
        add(2.0 * index + quarter, 2.0 * count, splits + 1);
      }
      return;
    }
    tiles_.tops.push_back({from, to, pool_, static_cast<float>(size)});
    const auto add_side = [&](bool wanted, glm::dvec2 start, glm::dvec2 end) {
      if (wanted) {
        tiles_.sides.push_back({start, end, pool_, static_cast<float>(size), 1});
      }
    };
    add_side(index.x == 0, from, {from.x, to.y});
    add_side(index.y + 1 == count.y, {from.x, to.y}, to);
    add_side(index.x + 1 == count.x, to, {to.x, from.y});
    add_side(index.y == 0, {to.x, from.y}, from);
  }

  const Viewpoint& view_;
  WaterTiles& tiles_;
  float pool_;
  glm::dvec3 low_;
  glm::dvec3 high_;
  double cells_;
  /// The most that the waves can raise the surface, and the shortest one's radians a metre.
  double tallest_ = 0;
  double sharpest_ = 0;
};

}  // namespace

WaterTiles tile_water(std::span<const SeenWater> waters, const Viewpoint& view, std::uint32_t cells) {
  WaterTiles tiles;
  for (std::size_t pool = 0; pool < waters.size(); ++pool) {
    Tiler(*waters[pool].water, pool, view, cells, tiles).add_all();
  }
  return tiles;
}

}  // namespace pawl::render
