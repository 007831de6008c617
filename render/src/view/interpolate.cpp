#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>
#include <span>

#include "view/effect_log.hpp"
#include "view/viewpoint.hpp"

namespace pawl {
namespace {

/// More than are drawn. It bounds a search that tries every pair.
constexpr std::size_t most_ripples_matched = 256;

/// Turns the shorter way round. Over one tick, a straight blend cannot be told from an even turn.
Quaternion blend(const Quaternion& from, const Quaternion& to, Fixed fraction) {
  const bool opposed = from.x * to.x + from.y * to.y + from.z * to.z + from.w * to.w < 0;
  const Fixed rest = opposed ? fraction - 1 : 1 - fraction;
  return normalized(Quaternion{from.x * rest + to.x * fraction, from.y * rest + to.y * fraction,
                               from.z * rest + to.z * fraction, from.w * rest + to.w * fraction});
}

Fixed blend(Fixed from, Fixed to, Fixed fraction) { return from + (to - from) * fraction; }
Vector3 blend(const Vector3& from, const Vector3& to, Fixed fraction) { return from + (to - from) * fraction; }

/// Calls `change(before, now)` for each id that both lists hold.
template <class Thing, class Change>
void for_each_pair(const std::vector<Thing>& previous, std::vector<Thing>& current, const Change& change) {
  auto before = previous.begin();
  for (Thing& now : current) {
    before = std::find_if(before, previous.end(), [&](const Thing& other) { return other.id >= now.id; });
    if (before != previous.end() && before->id == now.id) {
      change(*before, now);
    }
  }
}

/// Tells a move from a jump, which has no way between its ends.
class Jumps {
 public:
  Jumps(const Frame& previous, const Frame& current) {
    const TickNumber ticks = current.tick > previous.tick ? current.tick - previous.tick : 1;
    // A diagram's unit may be anything.
    longest_move_ = current.diagram ? std::numeric_limits<float>::max()
                                    : top_speed * static_cast<float>(ticks) / render::tick_rate_of(current);
    for (const Effect& effect : current.effects) {
      if (effect.kind == Effect::Kind::teleport) {
        teleported_.push_back(effect.source);
      }
    }
    std::ranges::sort(teleported_);
  }

  [[nodiscard]] bool jumped(ItemId id, const Vector3& from, const Vector3& to) const {
    return length(render::to_float(to - from)) > longest_move_ || std::ranges::binary_search(teleported_, id);
  }

 private:
  /// In metres a second: 500 along each axis.
  static constexpr float top_speed = 870;

  float longest_move_;
  std::vector<ItemId> teleported_;
};

void blend_waves(const Water& before, Water& water, Fixed fraction) {
  for (std::size_t index = 0; index < std::min(before.swells.size(), water.swells.size()); ++index) {
    const Swell& from = before.swells[index];
    Swell& swell = water.swells[index];
    if (from.wave_x == swell.wave_x && from.wave_z == swell.wave_z) {
      // A phase may wrap by whole turns.
      const double advance = std::remainder(render::to_double(swell.phase - from.phase), 2 * std::numbers::pi);
      swell.phase -= render::to_fixed(static_cast<float>(advance)) * (1 - fraction);
      swell.amplitude = blend(from.amplitude, swell.amplitude, fraction);
    }
  }
  const auto candidates = std::span(before.ripples).first(std::min(before.ripples.size(), most_ripples_matched));
  for (Ripple& ripple : water.ripples) {
    // Of the rings about one point, it was the largest that it has since outgrown.
    const Ripple* from = nullptr;
    for (const Ripple& other : candidates) {
      const bool fits = other.x == ripple.x && other.z == ripple.z && other.radius <= ripple.radius;
      from = fits && (from == nullptr || other.radius > from->radius) ? &other : from;
    }
    if (from != nullptr) {
      ripple.amplitude = blend(from->amplitude, ripple.amplitude, fraction);
      ripple.radius = blend(from->radius, ripple.radius, fraction);
      ripple.width = blend(from->width, ripple.width, fraction);
    }
  }
}

}  // namespace

Frame interpolate(const Frame& previous, const Frame& current, Fixed fraction) {
  Frame frame = current;
  if (fraction >= 1) {
    return frame;
  }
  fraction = std::max(fraction, Fixed{});
  const Jumps jumps(previous, current);
  for_each_pair(previous.items, frame.items, [&](const Item& before, Item& item) {
    const Pose& from = before.pose;
    if (from == item.pose || jumps.jumped(item.id, from.position, item.pose.position)) {
      return;
    }
    item.pose.position = blend(from.position, item.pose.position, fraction);
    if (from.rotation != item.pose.rotation) {
      item.pose.rotation = blend(from.rotation, item.pose.rotation, fraction);
    }
  });
  for_each_pair(previous.lights, frame.lights, [&](const Light& before, Light& light) {
    if (!jumps.jumped(light.id, before.position, light.position)) {
      light.position = blend(before.position, light.position, fraction);
    }
    light.brightness = blend(before.brightness, light.brightness, fraction);
    light.range = blend(before.range, light.range, fraction);
  });
  for_each_pair(previous.waters, frame.waters, [&](const Water& before, Water& water) {
    water.region = {blend(before.region.min, water.region.min, fraction),
                    blend(before.region.max, water.region.max, fraction)};
    blend_waves(before, water, fraction);
  });
  return frame;
}

}  // namespace pawl
