#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "protocol/link.hpp"
#include "protocol/outbox.hpp"
#include "protocol/seat_inputs.hpp"

namespace pawl::net {

/// The host's end of the conversation with one peer, from its Hello to the last Goodbye.
class Member {
 public:
  Member(bool local, std::string name, std::optional<Seat> seat, TickRate rate);

  [[nodiscard]] const std::string& name() const { return name_; }
  /// Kept for it from its Hello until it is dismissed.
  [[nodiscard]] std::optional<Seat> seat() const { return goodbye_ ? std::nullopt : seat_; }
  [[nodiscard]] const Link& link() const { return link_; }
  SeatInputs& inputs() { return inputs_; }
  [[nodiscard]] const SeatInputs& inputs() const { return inputs_; }

  [[nodiscard]] bool needs_snapshot() const { return !welcome_ && !goodbye_; }
  /// It has been given a snapshot, and is sent every tick from there on.
  [[nodiscard]] bool following() const { return welcome_ && !goodbye_; }
  /// It has loaded the snapshot and agrees on its hash.
  [[nodiscard]] bool ready() const { return following() && next_hash_tick_ > welcome_->tick; }
  [[nodiscard]] bool dismissed() const { return goodbye_.has_value(); }

  void admit(TickNumber tick, std::shared_ptr<const Bytes> compressed_snapshot);
  void queue(const std::vector<SharedPiece>& tick);
  /// From now on it is only told goodbye.
  void dismiss(Time now, const Goodbye& goodbye);

  void greet() { link_.heard(); }
  void receive(Time now, Report report);

  /// The first state whose hash has not been taken.
  [[nodiscard]] TickNumber next_hash_tick() const { return next_hash_tick_; }
  std::optional<Hash> take_hash();

  // Call these regularly.
  bool silent(Time now) { return link_.silent(now); }
  /// It answers, but is stuck or too far behind.
  bool too_slow(Time now, TickNumber open_tick);
  /// It has been told goodbye for long enough.
  [[nodiscard]] bool forgotten(Time now) const { return goodbye_ && now >= forget_at_; }

  /// What to send now. `closing_time` is that of the open tick.
  std::vector<Message> speak(Time now, Status status, Time closing_time);
  [[nodiscard]] Time next_send() const;

 private:
  [[nodiscard]] bool has_news() const;
  void send_chunks(Time now, std::vector<Message>& messages);

  std::string name_;
  std::optional<Seat> seat_;
  TickRate rate_;
  Link link_;
  std::optional<Welcome> welcome_;
  /// Its first report shows that the Welcome has arrived.
  bool reported_ = false;
  std::optional<Goodbye> goodbye_;
  Time forget_at_{};

  std::shared_ptr<const Bytes> snapshot_;
  Outbox<ByteView> chunks_{0, tuning::chunk_window};
  /// The chunks sent so far would have taken until then at the allowed rate.
  Time chunks_paid_until_{};
  Outbox<SharedPiece> pieces_;
  SeatInputs inputs_;
  Inbox<Hash> hashes_;
  TickNumber next_hash_tick_ = 0;
  Watchdog progress_;
};

}  // namespace pawl::net
