#pragma once

#include <cstddef>
#include <deque>

#include "wire/roster.hpp"

namespace pawl::net {

/// A stretch of closed ticks, kept in their coded form.
class Log {
 public:
  Log() = default;
  /// `seated` are the seats that are taken in the state `first`.
  Log(TickNumber first, Seats seated) : first_(first), seated_(seated) {}

  [[nodiscard]] TickNumber first() const { return first_; }
  /// One past the newest tick, which is the state that they lead to.
  [[nodiscard]] TickNumber end() const { return first_ + entries_.size(); }
  /// It has every tick from this state on.
  [[nodiscard]] bool reaches(TickNumber state) const { return first_ <= state && state <= end(); }
  [[nodiscard]] std::size_t bytes() const { return bytes_; }

  [[nodiscard]] Tick at(TickNumber tick) const;
  /// In any state that it reaches.
  [[nodiscard]] Seats seated(TickNumber state) const;

  void append(const Tick& tick);
  /// Keeps the newest `tail` ticks, as far as they fit in tuning::log_bytes, and in any case all from `needed` on.
  void trim(TickNumber tail, TickNumber needed);

 private:
  struct Entry {
    Bytes coded{};
    Seats seated_before{};
  };

  TickNumber first_ = 0;
  Seats seated_;
  std::deque<Entry> entries_;
  std::size_t bytes_ = 0;
};

}  // namespace pawl::net
