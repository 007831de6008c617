#include "protocol/link.hpp"

#include <algorithm>

namespace pawl::net {

bool Link::read(const Stamp& stamp, Time now) {
  if (echo_ && stamp.sent <= *echo_) {
    return stamp.sent == *echo_;
  }
  // The first few may have come before they could be read.
  const bool missed = measured() && stamp.turn != (heard_turn_ + 1U) % turn_count;
  until_clean_ = missed ? tuning::clean_run : std::max(until_clean_ - 1, 0);
  heard_turn_ = stamp.turn;
  lossy_ = stamp.lossy;
  echo_ = stamp.sent;
  echo_arrival_ = now;
  if (stamp.echo) {
    measure(std::clamp(now - *stamp.echo - stamp.held, Duration(0), tuning::longest_round_trip));
  }
  return true;
}

Stamp Link::stamp(Time now) const {
  return {now, echo_, echo_ ? now - echo_arrival_ : Duration(0), turn_, until_clean_ > 0};
}

// Jacobson's estimator, as in TCP.
void Link::measure(Duration round_trip) {
  const Duration mean = round_trip_.value_or(round_trip);
  deviation_ = round_trip_ ? deviation_ + (std::chrono::abs(round_trip - mean) - deviation_) / 4 : round_trip / 8;
  round_trip_ = mean + (round_trip - mean) / 8;
}

Time Link::next_send(bool news) const { return sent_ + (news ? tuning::shortest_send_gap : tuning::heartbeat); }

bool Link::take_turn(Time now, bool news) {
  const bool due = local_ || now >= next_send(news);
  if (due) {
    sent_ = now;
    turn_ = static_cast<std::uint8_t>((turn_ + 1U) % turn_count);
  }
  return due;
}

}  // namespace pawl::net
