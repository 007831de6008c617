#pragma once

#include <cstddef>
#include <deque>

#include "pawl/sim/basics.hpp"

namespace pawl::net {

/// The hashes of the host's own states, with which every other peer's are compared.
class Ledger {
 public:
  explicit Ledger(TickNumber first = 0) : first_(first) {}

  [[nodiscard]] TickNumber first() const { return first_; }
  [[nodiscard]] TickNumber end() const { return first_ + hashes_.size(); }
  /// The newest state that the host's own client has, or is about to load.
  [[nodiscard]] TickNumber newest() const { return hashes_.empty() ? first_ : end() - 1; }
  [[nodiscard]] Hash at(TickNumber state) const { return hashes_.at(static_cast<std::size_t>(state - first_)); }

  void add(Hash hash) { hashes_.push_back(hash); }

  /// The newest is always kept.
  void forget_before(TickNumber state) {
    for (; first_ < state && hashes_.size() > 1; ++first_) {
      hashes_.pop_front();
    }
  }

 private:
  TickNumber first_;
  std::deque<Hash> hashes_;
};

}  // namespace pawl::net
