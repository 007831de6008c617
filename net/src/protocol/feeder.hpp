#pragma once

#include <optional>
#include <vector>

#include "protocol/lane.hpp"

namespace pawl::net {

/// The host's end of one feed: a Welcome, perhaps a snapshot, and from there every tick out and every hash back.
class Feeder {
 public:
  /// `compressed` is null if the peer goes on from its own state.
  Feeder(Welcome welcome, const Parcel& compressed, bool local)
      : welcome_(std::move(welcome)), pieces_(local ? 0 : tuning::tick_repeats), next_state_(welcome_.tick) {
    if (compressed) {
      snapshot_.send(compressed);
    }
  }

  [[nodiscard]] const Welcome& welcome() const { return welcome_; }
  /// A report has shown that the Welcome has arrived.
  [[nodiscard]] bool welcomed() const { return welcomed_; }
  Lane& snapshot() { return snapshot_; }
  [[nodiscard]] const Lane& snapshot() const { return snapshot_; }

  void queue(const std::vector<SharedPiece>& tick) {
    for (const SharedPiece& piece : tick) {
      pieces_.push(piece, weight(*piece));
    }
  }
  [[nodiscard]] std::size_t queued() const { return pieces_.size(); }
  [[nodiscard]] bool has_news() const { return welcomed_ && pieces_.has_news(); }

  void receive(const Report& report) {
    welcomed_ = true;
    pieces_.acknowledge(report.pieces);
    for (const Numbered<Hash>& hash : report.hashes) {
      hashes_.add(hash.number, Hash{hash.item});
    }
  }

  void fill(Update& update, Time now, Duration receipt_time) {
    update.hashes = hashes_.receipt();
    if (welcomed_) {
      update.pieces = pieces_.take(now, receipt_time);
    }
  }

  /// The first state whose hash has not been passed.
  [[nodiscard]] TickNumber next_state() const { return next_state_; }
  /// That state's, once it has arrived.
  [[nodiscard]] std::optional<Hash> next_hash() const {
    return hashes_.front() != nullptr ? std::optional(*hashes_.front()) : std::nullopt;
  }
  void pass_hash() {
    hashes_.pop();
    ++next_state_;
  }
  /// The peer has its first state, and agrees on it.
  [[nodiscard]] bool loaded() const { return next_state_ > welcome_.tick; }

 private:
  Welcome welcome_;
  bool welcomed_ = false;
  Lane snapshot_{LaneId::snapshot, 0};
  Outbox<SharedPiece> pieces_;
  Inbox<Hash> hashes_;
  TickNumber next_state_;
};

}  // namespace pawl::net
