#include "protocol/pace.hpp"

#include <algorithm>

#include "protocol/tuning.hpp"

namespace pawl::net {

void Pace::observe(Time now, Time echo, const Status& status) {
  slipped_ = status.slipped;
  if (echo_ != echo) {
    echo_ = echo;
    lead_.add(slipped_ + rate_.duration_of(status.open_tick) - (echo + status.margin));
  }
  const Duration polling = std::min(poll_delay_.value().value_or(Duration(0)), tuning::longest_poll_allowance);
  const Duration target = *lead_.value() + (local_ ? Duration(0) : tuning::input_safety + polling);
  if (status.phase == Phase::waiting) {
    steered_lead_ = {};  // Nobody plays yet, so there is no pace to keep even.
  }
  steered_lead_.follow(now, target);
}

std::optional<Time> Pace::due(TickNumber tick) const {
  if (!steered_lead_.value()) {
    return std::nullopt;
  }
  return slipped_ + rate_.duration_of(tick) - *steered_lead_.value();
}

void Pace::note_taken(Time now, TickNumber tick) {
  // The first of a burst tells the delay. The very first input waited for the snapshot, not for a poll.
  if (taken_ && *taken_ != now) {
    poll_delay_.add(now - due(tick).value_or(now));
  }
  taken_ = now;
}

}  // namespace pawl::net
