#include "view/effect_log.hpp"

#include <algorithm>
#include <ranges>

#include "pawl/render/graphics.hpp"

namespace pawl::render {
namespace {

/// Limits are for each kind, so that a hail of shots does not hide a blast.
constexpr std::size_t most_in_a_tick = 64;
constexpr std::size_t most_at_once = 256;
constexpr std::size_t most_marks = 512;

using Counts = std::map<Effect::Kind, std::size_t>;

}  // namespace

void EffectLog::note(const Frame& frame) {
  bursts_.erase(frame.tick);
  marks_.erase(frame.tick);
  Counts counts;
  for (const Effect& effect : frame.effects) {
    if (++counts[effect.kind] <= most_in_a_tick) {
      (leaves_mark(effect) ? marks_ : bursts_)[frame.tick].push_back(effect);
    }
  }
}

std::vector<AgedEffect> EffectLog::at(const Frame& frame, float fraction) {
  const auto age_of = [&](TickNumber tick) {
    return (static_cast<float>(frame.tick - tick) + std::clamp(fraction, 0.0F, 1.0F)) / tick_rate_of(frame);
  };
  std::vector<AgedEffect> fading;
  const auto gather = [&](ByTick& effects, float life, std::size_t most) {
    std::erase_if(effects, [&](const auto& entry) { return entry.first > frame.tick || age_of(entry.first) > life; });
    Counts counts;
    for (const auto& entry : std::views::reverse(effects)) {
      for (const Effect& effect : entry.second) {
        if (++counts[effect.kind] <= most) {
          fading.push_back({effect, age_of(entry.first), entry.first});
        }
      }
    }
  };
  gather(bursts_, longest_burst, most_at_once);
  gather(marks_, effect_seconds, most_marks);
  return fading;
}

}  // namespace pawl::render
