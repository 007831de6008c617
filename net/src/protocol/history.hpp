#pragma once

#include <deque>
#include <optional>
#include <vector>

#include "wire/pieces.hpp"

namespace pawl::net {

/// What the host still needs of the past: the ticks that its own client has yet to take, for peers that join from
/// that client's state, and that client's hashes, until every peer's have been compared with them.
class History {
 public:
  explicit History(TickNumber first_tick) : first_tick_(first_tick), first_hash_(first_tick) {}

  /// The next tick to close.
  [[nodiscard]] TickNumber open_tick() const { return first_tick_ + ticks_.size(); }
  /// The newest state of the host's own client, as far as it has told. Ticks are kept from here on.
  [[nodiscard]] TickNumber confirmed_tick() const { return first_tick_; }
  [[nodiscard]] bool has_hashes() const { return !hashes_.empty(); }

  const std::vector<SharedPiece>& close(Tick tick) { return ticks_.emplace_back(split(std::move(tick))); }
  [[nodiscard]] const std::vector<SharedPiece>& pieces(TickNumber tick) const {
    return ticks_.at(static_cast<std::size_t>(tick - first_tick_));
  }

  /// The own client's hash of its next state, starting with the first.
  void confirm(Hash hash) {
    if (!hashes_.empty() && !ticks_.empty()) {
      ticks_.pop_front();
      ++first_tick_;
    }
    hashes_.push_back(hash);
  }

  [[nodiscard]] std::optional<Hash> hash(TickNumber tick) const {
    if (tick < first_hash_ || tick - first_hash_ >= hashes_.size()) {
      return std::nullopt;
    }
    return hashes_[static_cast<std::size_t>(tick - first_hash_)];
  }

  /// The newest is always kept.
  void forget_hashes_before(TickNumber tick) {
    for (; first_hash_ < tick && hashes_.size() > 1; ++first_hash_) {
      hashes_.pop_front();
    }
  }

 private:
  TickNumber first_tick_;
  std::deque<std::vector<SharedPiece>> ticks_;
  TickNumber first_hash_;
  std::deque<Hash> hashes_;
};

}  // namespace pawl::net
