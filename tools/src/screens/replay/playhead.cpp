#include "screens/replay/playhead.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace pawl::app {
namespace {

/// Gaps may overlap, since those of two recordings are listed together.
TickNumber out_of_gaps(TickNumber tick, std::span<const Restart> restarts, bool forwards) {
  const auto holds = [&](const Restart& restart) { return restart.after < tick && tick < restart.tick; };
  for (auto gap = restarts.begin(); (gap = std::ranges::find_if(restarts, holds)) != restarts.end();) {
    tick = forwards ? gap->tick : gap->after;
  }
  return tick;
}

}  // namespace

Playhead::Playhead(TickSpan span, std::uint32_t tick_rate, std::vector<Restart> restarts)
    : span_{out_of_gaps(span.from, restarts, true),
            std::max(out_of_gaps(span.from, restarts, true), out_of_gaps(span.to, restarts, false))},
      tick_rate_(tick_rate),
      restarts_(std::move(restarts)),
      tick_(span_.from) {}

void Playhead::advance(double seconds) {
  if (!is_running()) {
    return;
  }
  const double reached = fraction_ + seconds * speed() * tick_rate_;
  const auto whole = static_cast<TickNumber>(std::ceil(reached) - 1);
  const bool overshoots = whole > span_.to - tick_;
  land(overshoots ? span_.to : tick_ + whole, true);
  fraction_ = overshoots ? 1 : reached - static_cast<double>(whole);
}

void Playhead::go_to(TickNumber tick) { land(tick, true); }

void Playhead::move_by(std::int64_t ticks) {
  const auto distance = static_cast<TickNumber>(std::abs(ticks));
  land(ticks < 0 ? tick_ - std::min(distance, tick_) : tick_ + std::min(distance, span_.to - tick_), ticks > 0);
}

void Playhead::step(std::int64_t ticks) {
  pause();
  move_by(ticks);
}

void Playhead::toggle_pause() {
  if (is_running()) {
    pause();
    return;
  }
  paused_ = false;
  go_to(tick_ == span_.to ? span_.from : tick_);
}

void Playhead::pause() {
  paused_ = true;
  fraction_ = 1;
}

void Playhead::set_gear(int gear) { gear_ = std::clamp(gear, 0, static_cast<int>(speeds.size()) - 1); }

void Playhead::land(TickNumber tick, bool forwards) {
  tick_ = out_of_gaps(std::clamp(tick, span_.from, span_.to), restarts_, forwards);
  fraction_ = 1;
}

}  // namespace pawl::app
