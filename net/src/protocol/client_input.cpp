// When a client takes its players' intents, and what it sends of them.
#include <algorithm>
#include <array>
#include <string>
#include <utility>

#include "pawl/sim/error.hpp"
#include "protocol/client.hpp"

namespace pawl::net {
namespace {

void check_limits(const Intent& intent) {
  const auto too_long = [](const Bytes& bytes) { return bytes.size() > max_input_bytes; };
  if (too_long(intent.input) || intent.commands.size() > max_commands ||
      std::any_of(intent.commands.begin(), intent.commands.end(), too_long)) {
    throw InputError("an intent may hold one input and " + std::to_string(max_commands) + " commands, of up to " +
                     std::to_string(max_input_bytes) + " bytes each");
  }
}

}  // namespace

std::vector<Seat> Client::bot_seats() const {
  std::vector<Seat> bots;
  if (!link_.local() || !visit_ || visit_->roster.bot_seats.none()) {
    return bots;
  }
  const Seats others = visit_->roster.bot_seats & ~to_seats(welcome_->seats);
  for (std::size_t seat = 0; seat < max_seats; ++seat) {
    if (others[seat]) {
      bots.push_back(static_cast<Seat>(seat));
    }
  }
  return bots;
}

void Client::set_input_delay(Duration delay) {
  input_delay_ = std::clamp(delay, Duration(0), tuning::longest_input_delay);
}

std::optional<Time> Client::input_time(TickNumber tick) const {
  const std::optional<Time> due = pace_ ? pace_->due(tick) : std::nullopt;
  return due ? std::optional(*due - input_delay_) : std::nullopt;
}

// Ticks that are known to be closed are skipped. In a strict match none ever is, once the player has its seat.
TickNumber Client::next_input_tick() const { return std::max(visit_->input_tick, status_->open_tick); }

std::optional<Time> Client::next_input_time() const {
  if (ending_ || !can_play_ || !status_ || status_->phase != Phase::running || roster_.paused ||
      visit_->intents.size() >= tuning::send_window || (welcome_->seats.empty() && bot_seats().empty())) {
    return std::nullopt;
  }
  const TickRate rate{welcome_->settings.tick_rate};
  const TickNumber lead = 1 + rate.ticks_in(tuning::input_lead + 3 * link_.round_trip());
  return next_input_tick() <= tick_.value_or(log_.end()) + lead ? input_time(next_input_tick()) : std::nullopt;
}

std::optional<TickNumber> Client::wanted_input(Time now) const {
  const std::optional<Time> due = next_input_time();
  return due && *due <= now ? std::optional(next_input_tick()) : std::nullopt;
}

void Client::submit(Time now, std::vector<SeatIntent> intents) {
  std::array<Intent, max_seats> by_seat{};
  for (SeatIntent& intent : intents) {
    check_limits(intent.intent);
    by_seat.at(index_of(intent.seat)) = std::move(intent.intent);
  }
  const TickNumber number = next_input_tick();
  const Seats own = to_seats(welcome_->seats);
  const Seats played = own | to_seats(bot_seats());
  Tick tick;
  for (std::size_t index = 0; index < max_seats; ++index) {
    const auto seat = static_cast<Seat>(index);
    Intent& intent = by_seat.at(index);
    if (own[index]) {
      intent.commands = commands_.exchange(seat, number, std::move(intent.commands));
    }
    if (played[index]) {
      tick.intents.push_back({seat, std::move(intent)});
    }
  }
  for (const SharedPiece& piece : split(std::move(tick))) {
    visit_->intents.push({number, piece}, weight(*piece));
  }
  visit_->input_tick = number + 1;
  pace_->note_taken(now + input_delay_, number);
}

}  // namespace pawl::net
