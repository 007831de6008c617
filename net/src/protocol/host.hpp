#pragma once

#include <deque>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "protocol/inheritance.hpp"
#include "protocol/ledger.hpp"
#include "protocol/member.hpp"
#include "protocol/seating.hpp"

namespace pawl::net {

/// The link to the host's own client, which no transport knows.
inline constexpr PeerId own_peer{0};

/// Who sent a datagram, as the secure layer has proved it.
struct Sender {
  PeerId peer{};
  PublicKey key{};
  Address address{};
};

struct SceneDef {
  Settings settings{};
  TickNumber first_tick = 0;
  /// Those of the first state, whose peers are no longer there.
  std::vector<Player> saved_players{};
  /// Of the first state, from compress_snapshot.
  Bytes compressed{};
};

/// A peer that went other than by its own choice or at the end.
struct Loss {
  enum class Cause : std::uint8_t { silent, too_slow, diverged, kicked };

  Cause cause = Cause::silent;
  PublicKey key{};
  std::string name{};
};

/// Admits peers, closes ticks and compares hashes. It has no socket, clock or simulation. Its own client, which has
/// the same key, speaks to it as `own_peer`. If that client leaves or is beyond repair, the host falls silent.
class Host {
 public:
  /// The first host of a match.
  Host(Build build, const PublicKey& key, SceneDef scene);
  /// A successor. It expects all who were present but the old host, and waits for them only in a strict match.
  Host(Time now, Epoch epoch, Inheritance inheritance);

  void receive(Time now, const Sender& sender, ByteView datagram);
  /// Does what is due, and returns what is to be sent.
  std::vector<Datagram> update(Time now);
  /// When `update` next has work if nothing arrives.
  [[nodiscard]] Time next_update() const;

  /// Somebody waits for a snapshot of the own client's state.
  [[nodiscard]] bool wants_snapshot(Time now) const;
  /// It may come seconds after it was wanted, but not after the own client has taken another snapshot.
  void offer_snapshot(Time now, TickNumber tick, Bytes compressed);

  /// While it is held it closes no tick, and goes on talking.
  void hold(bool held) { held_ = held; }
  /// False for the host's own key, and for one that is not in the roster.
  bool kick(Time now, const PublicKey& key);
  /// Ends this scene, lets the peers confirm its last state, and opens the lobby of the next. False once it is over.
  bool next_scene(SceneDef scene);
  /// Closes no more ticks. Every peer still gets all that were closed.
  void stop();
  [[nodiscard]] bool done() const { return over() && members_.empty(); }

  [[nodiscard]] Epoch epoch() const { return epoch_; }
  /// The next to close.
  [[nodiscard]] TickNumber open_tick() const { return log_.end(); }
  [[nodiscard]] const Roster& roster() const { return seating_.roster(); }
  [[nodiscard]] Duration longest_round_trip() const;
  std::vector<Loss> take_losses() { return std::exchange(losses_, {}); }

 private:
  struct Snapshot {
    TickNumber tick = 0;
    Parcel compressed{};
    /// Those who come until then share it, and so do all who come before the next tick.
    Time fresh_until{};
  };

  /// A run that is over. A late Hello of its must not take a seat.
  struct Retirement {
    PublicKey key{};
    Run run{};
    Refusal::Reason reason{};
    Time time{};
  };

  /// A testimony that is awaited, and where it is to go.
  struct Relay {
    TickNumber tick = 0;
    PublicKey from{};
    PublicKey to{};
    Time since{};
  };

  /// The witness from which an outvoted host awaits a state.
  struct Donor {
    PublicKey key{};
    Watchdog silence{};
    std::size_t bytes_seen = 0;
  };

  // host.cpp: scenes, and what is sent.
  void open_scene(SceneDef scene);
  void open_next_scene(Time now);
  [[nodiscard]] bool over() const { return phase_ == Phase::ended || phase_ == Phase::stopped; }
  [[nodiscard]] TickRate rate() const { return {settings_.tick_rate}; }
  void forget_the_past();
  void speak(Time now);
  void send(PeerId peer, const Header& header, const Message& message);

  // host_clock.cpp: starting and closing ticks.
  [[nodiscard]] std::uint32_t missing_players() const;
  [[nodiscard]] Time closing_time() const;
  void delay_closing_to(Time time);
  /// Long enough for every player to hear of something, and for its next input to come back.
  [[nodiscard]] Duration countdown() const;
  void start_if_ready(Time now);
  [[nodiscard]] bool paused() const { return roster().paused || closing_time() < resume_at_; }
  [[nodiscard]] bool may_close() const;
  void close_due_ticks(Time now);
  void close_tick();

  // host_admission.cpp: the join path.
  void greet(Time now, const Sender& sender, const Hello& hello);
  [[nodiscard]] bool came_just_now(Time now, const PublicKey& key, Run run) const;
  [[nodiscard]] std::optional<Refusal::Reason> objection(const Sender& sender, const Hello& hello) const;
  /// The own client's state is fit to be passed on, or the own client itself needs it back.
  [[nodiscard]] bool may_take_snapshot() const;
  [[nodiscard]] bool has_snapshot(Time now) const;
  [[nodiscard]] bool continues_log(const Position& position) const;
  void serve_snapshot(Time now);
  void start_feed(const PublicKey& key, TickNumber tick, const Parcel& compressed);

  // host_members.cpp: hearing peers, checking them and letting them go.
  /// Null for one that is gone or dismissed.
  Member* find(const PublicKey& key);
  [[nodiscard]] const Member* find(const PublicKey& key) const;
  [[nodiscard]] std::optional<Refusal::Reason> retirement(const PublicKey& key, Run run) const;
  void part(Time now, const Sender& sender, Run run);
  void retire(Time now, const PublicKey& key, Run run, Refusal::Reason reason);
  void review_members(Time now);
  [[nodiscard]] std::optional<Loss::Cause> review(Time now, const PublicKey& key, Member& member);
  [[nodiscard]] bool scene_settled(Time now) const;
  void lose(Time now, const PublicKey& key, Loss::Cause cause);
  /// Falls silent, so that the others choose a successor.
  void abdicate();

  // host_notes.cpp: the lobby.
  void read_notes(Time now, const PublicKey& key, Member& member);
  void grant(Time now, const PublicKey& key, Wish::Kind wish);
  void publish(Time now);

  // host_desyncs.cpp
  void compare_hashes(Time now);
  [[nodiscard]] Duration voting_time() const;
  void judge(Time now, TickNumber tick);
  void convict(Time now, Verdict verdict);
  void relay(const PublicKey& from, Testimony testimony);
  void repair_from(const PublicKey& from, Donation donation);
  void review_evidence(Time now);
  void review_donor(Time now);
  [[nodiscard]] bool exchanging_evidence(Time now, const PublicKey& key) const;
  /// The first state that some voter, or with `everybody` some peer, may still be asked to show.
  [[nodiscard]] TickNumber first_unsettled(bool everybody) const;

  Build build_;
  PublicKey key_;
  Epoch epoch_{};
  /// As in Welcome. The own client brings it.
  std::optional<Run> origin_;
  /// The end of the log that this host started from, if it is a successor.
  std::optional<Position> inherited_;

  std::uint32_t scene_ = 0;
  Settings settings_;
  std::optional<SceneDef> next_scene_;
  Phase phase_ = Phase::waiting;
  /// Since when no more ticks are closed in this scene.
  std::optional<Time> closed_since_;

  Log log_;
  /// The tick whose closing time is `slipped_`.
  TickNumber clock_tick_ = 0;
  Duration slipped_{};
  bool held_ = false;
  Time resume_at_{};

  Seating seating_;
  std::map<PublicKey, Member> members_;
  std::uint32_t visits_ = 0;
  /// Newest first.
  std::deque<Retirement> retired_;
  bool abdicated_ = false;
  std::optional<Snapshot> snapshot_;
  Time next_standings_{};

  Ledger ledger_;
  std::optional<Time> disputed_since_;
  std::vector<Relay> relays_;
  Allowance hearings_{tuning::hearing_burst, tuning::hearing_gap};
  std::optional<Donor> donor_;

  std::vector<Datagram> outgoing_;
  std::vector<Loss> losses_;
};

}  // namespace pawl::net
