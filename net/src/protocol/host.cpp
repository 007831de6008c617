// The host's clock: starting, closing ticks and ending.
#include "protocol/host.hpp"

#include <algorithm>

namespace pawl::net {

Host::Host(HostDef definition) : definition_(std::move(definition)), history_(definition_.first_tick) {
  for (const Seat seat : definition_.abandoned_seats) {
    changes_.push_back({.kind = SeatChange::Kind::left, .seat = seat});
  }
}

std::vector<Datagram> Host::update(Time now) {
  admit_newcomers();
  compare_hashes(now);
  start_if_ready(now);
  close_due_ticks(now);
  review_members(now);

  const Status status{
      .phase = phase_, .missing_players = missing_players(), .open_tick = history_.open_tick(), .slipped = slipped_};
  for (auto& [peer, member] : members_) {
    for (const Message& message : member.speak(now, status, closing_time())) {
      send(peer, message);
    }
  }
  return std::exchange(outgoing_, {});
}

Time Host::next_update() const {
  Time next = phase_ == Phase::running && may_close() ? closing_time() : max_time;
  for (const auto& [peer, member] : members_) {
    next = std::min(next, member.next_send());
  }
  return next;
}

void Host::stop() { phase_ = over() ? phase_ : Phase::stopped; }

void Host::send(PeerId peer, const Message& message) {
  for (Bytes& bytes : encode(epoch_, message)) {
    outgoing_.push_back({peer, std::move(bytes)});
  }
}

std::uint32_t Host::missing_players() const {
  std::uint32_t missing = phase_ == Phase::waiting ? definition_.players : 0;
  for (const auto& [peer, member] : members_) {
    missing -= missing > 0 && member.seat() && member.ready() ? 1U : 0U;
  }
  return missing;
}

bool Host::is_playing(const Member& member) const {
  return member.seat() && playing_[static_cast<std::size_t>(*member.seat())];
}

Time Host::closing_time() const {
  const TickRate rate = definition_.rate;
  return slipped_ + rate.duration_of(history_.open_tick()) - rate.duration_of(definition_.first_tick);
}

void Host::delay_closing_to(Time time) { slipped_ += std::max(time - closing_time(), Duration(0)); }

void Host::start_if_ready(Time now) {
  if (phase_ != Phase::waiting) {
    return;
  }
  // Long enough for every player to hear of the start and for its first input to come back.
  Duration countdown = Duration(0);
  if (missing_players() == 0 && history_.has_hashes()) {
    phase_ = Phase::running;
    for (const auto& [peer, member] : members_) {
      if (member.seat() && member.ready()) {
        take_seat(member);
        const Duration needed = member.link().receipt_time() + 2 * tuning::input_safety;
        countdown = std::max(countdown, member.link().local() ? tuning::heartbeat : needed);
      }
    }
  }
  delay_closing_to(now + countdown);
}

void Host::take_seat(const Member& member) {
  playing_.set(static_cast<std::size_t>(*member.seat()));
  changes_.push_back({.kind = SeatChange::Kind::joined, .seat = *member.seat(), .name = member.name()});
}

bool Host::may_close() const {
  // A machine that cannot keep up slows the match, rather than falling ever further behind it.
  if (history_.open_tick() > history_.confirmed_tick() + definition_.rate.ticks_in(tuning::catch_up)) {
    return false;
  }
  return !definition_.strict || std::all_of(members_.begin(), members_.end(), [&](const auto& entry) {
    return !is_playing(entry.second) || entry.second.inputs().has_input(history_.open_tick());
  });
}

void Host::close_due_ticks(Time now) {
  if (phase_ == Phase::running) {
    delay_closing_to(now - tuning::catch_up);
  }
  while (phase_ == Phase::running) {
    if (history_.open_tick() == definition_.last_tick) {
      phase_ = Phase::ended;
    } else if (closing_time() > now) {
      return;
    } else if (may_close()) {
      close_tick();
    } else {
      delay_closing_to(now);  // Time spent waiting is never made up.
      return;
    }
  }
}

void Host::close_tick() {
  const TickNumber number = history_.open_tick();
  Tick tick;
  for (auto& [peer, member] : members_) {
    // One who comes late joins with the first input that is on time.
    if (member.seat() && !is_playing(member) && member.ready() && member.inputs().has_input(number)) {
      take_seat(member);
    }
    if (is_playing(member)) {
      tick.intents.push_back(member.inputs().close(*member.seat(), number));
    } else {
      member.inputs().pass(number);
    }
  }
  std::sort(tick.intents.begin(), tick.intents.end(),
            [](const SeatIntent& a, const SeatIntent& b) { return a.seat < b.seat; });
  tick.changes = std::exchange(changes_, {});

  const std::vector<SharedPiece>& pieces = history_.close(std::move(tick));
  for (auto& [peer, member] : members_) {
    if (member.following()) {
      member.queue(pieces);
    }
  }
}

}  // namespace pawl::net
