// The host's clock: starting, closing ticks and ending.
#include <algorithm>

#include "protocol/host.hpp"

namespace pawl::net {

std::uint32_t Host::missing_players() const {
  std::size_t missing = phase_ == Phase::waiting ? settings_.players : 0;
  for (auto entry = roster().peers.begin(); missing > 0 && entry != roster().peers.end(); ++entry) {
    if (const Member* member = find(entry->key); member != nullptr && member->loaded() && entry->ready) {
      missing -= std::min(missing, entry->players.size());
    }
  }
  return static_cast<std::uint32_t>(missing);
}

Time Host::closing_time() const { return slipped_ + rate().duration_of(open_tick()) - rate().duration_of(clock_tick_); }

void Host::delay_closing_to(Time time) { slipped_ += std::max(time - closing_time(), Duration(0)); }

Duration Host::countdown() const {
  Duration longest{};
  for (const auto& [key, member] : members_) {
    if (member.active()) {
      const Duration needed = member.link().receipt_time() + 2 * tuning::input_safety;
      longest = std::max(longest, member.link().local() ? tuning::heartbeat : needed);
    }
  }
  return longest;
}

void Host::start_if_ready(Time now) {
  if (phase_ != Phase::waiting) {
    return;
  }
  if (const Member* own = find(key_); missing_players() == 0 && own != nullptr && own->loaded()) {
    phase_ = Phase::running;
    for (auto& [key, member] : members_) {
      member.set_active(member.seats().any() && member.loaded());
    }
  }
  delay_closing_to(now + countdown());
}

bool Host::may_close() const {
  // A machine that cannot keep up slows the match, rather than falling ever further behind it.
  if (held_ || open_tick() > ledger_.newest() + rate().ticks_in(tuning::catch_up)) {
    return false;
  }
  return !settings_.strict || paused() || std::all_of(members_.begin(), members_.end(), [&](const auto& entry) {
    return !entry.second.active() || entry.second.has_input(open_tick());
  });
}

void Host::close_due_ticks(Time now) {
  if (phase_ == Phase::running) {
    delay_closing_to(now - tuning::catch_up);
  }
  while (phase_ == Phase::running) {
    if (open_tick() >= settings_.last_tick.value_or(max_number)) {
      phase_ = settings_.stay_open ? Phase::between : Phase::ended;
    } else if (closing_time() > now) {
      return;
    } else if (may_close()) {
      close_tick();
    } else {
      delay_closing_to(now);  // Time spent waiting is never made up.
      return;
    }
  }
  if (phase_ != Phase::waiting) {
    closed_since_ = closed_since_.value_or(now);
  }
}

void Host::close_tick() {
  const TickNumber number = open_tick();
  Seats active;
  for (auto& [key, member] : members_) {
    // One who comes late, or comes back, plays from the first input that is on time.
    if (!member.active() && member.seats().any() && member.loaded() && member.has_input(number)) {
      member.set_active(true);
    }
    active |= member.active() ? member.seats() : Seats();
  }
  Tick tick{.changes = seating_.close(log_.seated(number), active, settings_.bots), .paused = paused()};
  for (auto& [key, member] : members_) {
    member.close(number, key == key_ ? roster().bot_seats : Seats(), tick);
  }
  std::sort(tick.intents.begin(), tick.intents.end(),
            [](const SeatIntent& a, const SeatIntent& b) { return a.seat < b.seat; });

  log_.append(tick);
  const std::vector<SharedPiece> pieces = split(std::move(tick));
  for (auto& [key, member] : members_) {
    if (Feeder* feeder = member.feeder()) {
      feeder->queue(pieces);
    }
  }
}

}  // namespace pawl::net
