#include "protocol/log.hpp"

#include "protocol/tuning.hpp"
#include "wire/records.hpp"

namespace pawl::net {

Tick Log::at(TickNumber tick) const {
  return decode_tick(entries_.at(static_cast<std::size_t>(tick - first_)).coded).value();
}

Seats Log::seated(TickNumber state) const {
  return state == end() ? seated_ : entries_.at(static_cast<std::size_t>(state - first_)).seated_before;
}

void Log::append(const Tick& tick) {
  entries_.push_back({encode_tick(tick), seated_});
  bytes_ += entries_.back().coded.size();
  for (const SeatChange& change : tick.changes) {
    seated_.set(index_of(change.seat), change.kind == SeatChange::Kind::joined);
  }
}

void Log::trim(TickNumber tail, TickNumber needed) {
  for (; first_ < needed && (entries_.size() > tail || bytes_ > tuning::log_bytes); ++first_) {
    bytes_ -= entries_.front().coded.size();
    entries_.pop_front();
  }
}

}  // namespace pawl::net
