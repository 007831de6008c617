#include "sound/novelty.hpp"

#include <algorithm>
#include <cmath>

#include "sound/sound_tuning.hpp"

namespace pawl::render::sound {

std::vector<const Effect*> Novelty::pick(const Moment& moment, float seconds) {
  const TickNumber tick = moment.current.tick;
  const auto tick_rate = static_cast<float>(std::max(moment.current.tick_rate, 1U));
  const auto ticks_in = [&](float time) { return static_cast<TickNumber>(std::lround(time * tick_rate)); };
  const TickNumber stride = std::max<TickNumber>(ticks_in(longest_stride), 1);

  if (!latest_ || std::max(tick, *latest_) - std::min(tick, *latest_) > stride) {
    latest_ = tick;
    first_new_ = tick + 1;
    seen_.clear();
  }
  const float played = static_cast<float>(tick - std::min(tick, *latest_)) / tick_rate;
  haste_ = std::clamp(haste_ + played - fastest_play * seconds, 0.0F, 2 * haste_allowed);
  // A rollback may still add to the last frame. Any before that are over, which also keeps stepping back silent.
  first_new_ = std::max(first_new_, *latest_);
  latest_ = std::max(tick, *latest_);

  const TickNumber leeway = ticks_in(same_sound_seconds);
  std::erase_if(seen_, [&](const auto& entry) { return entry.second + leeway < first_new_; });
  std::vector<const Effect*> picked;
  for (const Frame* frame : {&moment.previous, &moment.current}) {
    if (frame->tick < first_new_ || frame->tick > tick) {
      continue;
    }
    for (const Effect& effect : frame->effects) {
      const auto [entry, is_first] = seen_.try_emplace({effect.source, effect.kind}, frame->tick);
      if ((is_first || frame->tick > entry->second + leeway) && haste_ <= haste_allowed) {
        picked.push_back(&effect);
      }
      entry->second = std::max(entry->second, frame->tick);
    }
  }
  return picked;
}

}  // namespace pawl::render::sound
