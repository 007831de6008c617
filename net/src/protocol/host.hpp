#pragma once

#include <bitset>
#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "protocol/history.hpp"
#include "protocol/member.hpp"

namespace pawl::net {

/// The host's own client, which no transport knows. Every other peer's hashes are compared with its.
inline constexpr PeerId own_peer{0};

struct HostDef {
  Build build{};
  TickRate rate{};
  TickNumber first_tick = 0;
  /// Taken in the first state, by players who are no longer there.
  std::vector<Seat> abandoned_seats{};
  std::uint32_t players = 1;
  std::optional<TickNumber> last_tick{};
  bool strict = false;
};

/// A peer that went other than by its own choice or at the end.
struct Loss {
  enum class Cause : std::uint8_t { silent, too_slow, diverged };

  Cause cause = Cause::silent;
  std::string name{};
  std::optional<Seat> seat{};
  /// The first state that differs.
  TickNumber tick = 0;
};

/// Admits peers, closes ticks and compares hashes. It has no socket, clock or simulation; time starts at 0.
class Host {
 public:
  explicit Host(HostDef definition);

  void receive(Time now, const Datagram& datagram);
  [[nodiscard]] bool wants_snapshot(Time now) const;
  /// The newest state of the host's own client; at first, the first state. Throws InputError if it is too large.
  void offer_snapshot(Time now, TickNumber tick, ByteView snapshot);
  /// Does what is due, and returns what is to be sent.
  std::vector<Datagram> update(Time now);
  /// When `update` next has work if nothing arrives.
  [[nodiscard]] Time next_update() const;

  /// Closes no more ticks. Every peer still gets all that were closed.
  void stop();
  [[nodiscard]] bool done() const { return over() && members_.empty(); }

  std::vector<Loss> take_losses() { return std::exchange(losses_, {}); }
  [[nodiscard]] Duration longest_round_trip() const;

 private:
  // host_members.cpp: who takes part.
  void greet(PeerId peer, const Hello& hello);
  [[nodiscard]] std::optional<Refusal::Reason> objection(const Hello& hello) const;
  [[nodiscard]] std::optional<Seat> free_seat() const;
  void part(PeerId peer);
  [[nodiscard]] bool has_departed(PeerId peer) const;
  void admit_newcomers();
  void compare_hashes(Time now);
  void compare_hashes(Time now, Member& member);
  void review_members(Time now);
  void lose(Time now, Member& member, Loss::Cause cause, TickNumber tick = 0);
  void vacate(std::optional<Seat> seat);

  // host.cpp: the clock.
  [[nodiscard]] bool over() const { return phase_ == Phase::ended || phase_ == Phase::stopped; }
  [[nodiscard]] std::uint32_t missing_players() const;
  [[nodiscard]] bool is_playing(const Member& member) const;
  [[nodiscard]] Time closing_time() const;
  void delay_closing_to(Time time);
  void start_if_ready(Time now);
  void take_seat(const Member& member);
  [[nodiscard]] bool may_close() const;
  void close_due_ticks(Time now);
  void close_tick();
  void send(PeerId peer, const Message& message);

  HostDef definition_;
  Epoch epoch_{};
  Phase phase_ = Phase::waiting;
  Duration slipped_{};
  History history_;
  std::map<PeerId, Member> members_;
  /// The last to say goodbye. A Hello of theirs that was overtaken must not take a seat.
  std::deque<PeerId> departed_;
  /// The seats that are taken once `changes_` have happened.
  std::bitset<max_seats> playing_;
  /// For the open tick.
  std::vector<SeatChange> changes_;

  std::shared_ptr<const Bytes> snapshot_;
  TickNumber snapshot_tick_ = 0;
  Time next_snapshot_{};

  std::vector<Datagram> outgoing_;
  std::vector<Loss> losses_;
};

}  // namespace pawl::net
