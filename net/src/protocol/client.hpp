#pragma once

#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "protocol/ending.hpp"
#include "protocol/inheritance.hpp"
#include "protocol/lane.hpp"
#include "protocol/link.hpp"
#include "protocol/pace.hpp"
#include "protocol/pending_commands.hpp"
#include "wire/notes.hpp"

namespace pawl::net {

/// One peer's part in a match, the host's own included. It has no socket, clock or simulation; time starts at 0.
///
/// The caller takes a snapshot and then each tick, and confirms every resulting state with its hash. Another snapshot
/// may come at any time, and replaces the caller's state; `welcome` says why. A client that the host has dropped as
/// silent joins again by itself.
class Client {
 public:
  /// `hello.run` must be random; its attempt, position and origin are filled in here. Throws InputError for too many or
  /// too long names.
  Client(const PublicKey& key, Hello hello, bool local);

  void receive(Time now, ByteView datagram);
  /// Does what is due, and returns what is to be sent to the host.
  std::vector<Bytes> update(Time now);
  /// When there is next work if nothing arrives.
  [[nodiscard]] Time next_update() const;

  void leave(Time now) { quit(now, {.kind = Ending::Kind::left}); }
  /// Once it is set, no more ticks are given.
  [[nodiscard]] const std::optional<Ending>& ending() const { return ending_; }
  /// The last goodbye has been handed out.
  [[nodiscard]] bool done() const { return ending_ && !goodbye_until_ && last_words_ == 0; }

  [[nodiscard]] const PublicKey& key() const { return key_; }
  [[nodiscard]] const Hello& hello() const { return hello_; }
  /// The newest. It stays while another host is sought.
  [[nodiscard]] const std::optional<Welcome>& welcome() const { return welcome_; }
  /// The newest of this visit.
  [[nodiscard]] const std::optional<Status>& status() const { return status_; }
  /// The status was written after the host had this peer's first hash, so it counts this peer.
  [[nodiscard]] bool ready() const { return ready_; }
  [[nodiscard]] Duration round_trip() const { return link_.round_trip(); }

  // client_feed.cpp: states and ticks.

  /// Gives each once, when all of it has arrived and all verdicts have been taken.
  std::optional<Bytes> take_snapshot();
  /// What `take_snapshot` is about to give, still compressed.
  [[nodiscard]] const std::optional<Bytes>& arrived_snapshot() const { return compressed_; }
  /// The snapshot cannot be loaded, so it is no state.
  void reject(Time now);
  std::optional<Tick> take_tick();
  void confirm(Hash hash);
  /// The caller's recent mean for one tick, which the host is told.
  void set_step_time(Duration time) { step_time_ = time; }

  /// False until the snapshot that the newest Welcome announced has been taken.
  [[nodiscard]] bool has_state() const { return tick_.has_value(); }
  /// Of the `welcome()->snapshot_bytes`.
  [[nodiscard]] std::size_t downloaded_bytes() const;
  /// Ticks that have arrived and have not been taken.
  [[nodiscard]] TickNumber backlog() const { return tick_ ? log_.end() - *tick_ : 0; }
  /// The caller has the last state of a scene, nobody disputes it, and the host keeps the peers together.
  [[nodiscard]] bool scene_ended() const;

  // client_input.cpp: intents.

  /// The tick whose input is due, if any. None is while the match is paused.
  [[nodiscard]] std::optional<TickNumber> wanted_input(Time now) const;
  /// For that tick: one for each of `seats` and `bot_seats`, in any order. Throws InputError beyond a tick's limits.
  void submit(Time now, std::vector<SeatIntent> intents);
  [[nodiscard]] std::vector<Seat> seats() const { return welcome_ ? welcome_->seats : std::vector<Seat>{}; }
  /// Only the host's own client has any.
  [[nodiscard]] std::vector<Seat> bot_seats() const;
  /// When a tick's input is or was due. Nothing until the pace is known.
  [[nodiscard]] std::optional<Time> input_time(TickNumber tick) const;
  /// Takes input this much earlier than the link requires, up to tuning::longest_input_delay.
  void set_input_delay(Duration delay);

  // client_notes.cpp: the lobby and desyncs.

  /// Empty until the first has arrived.
  [[nodiscard]] const Roster& roster() const { return roster_; }
  /// Rises whenever the roster changes.
  [[nodiscard]] std::uint64_t roster_changes() const { return roster_changes_; }
  [[nodiscard]] Standing standing(const PublicKey& key) const;

  void set_ready(bool ready);
  void set_paused(bool paused);
  /// False if it is too soon after other lines, or there is no host. Throws InputError beyond max_chat_bytes.
  bool say(Time now, std::string text);
  std::vector<Chat> take_chat() { return std::exchange(chat_, {}); }

  /// No verdict will name a state before this one, so those may be forgotten.
  [[nodiscard]] TickNumber agreed_tick() const;
  /// Those in which this peer is the odd one or the witness. Answer each tick that they name with `testify`.
  std::vector<Verdict> take_verdicts() { return std::exchange(verdicts_, {}); }
  void testify(TickNumber tick, ByteView bytes);
  /// The other party's, expanded. Each comes after its verdict, or never; a repair does not wait for it.
  std::vector<Testimony> take_testimonies() { return std::exchange(testimonies_, {}); }
  /// This peer is the witness against the host, and should offer its newest state.
  [[nodiscard]] bool wants_snapshot() const { return donor_; }
  void offer_snapshot(TickNumber tick, Bytes compressed);

  // Hand-over.

  /// At least tuning::client_log_tail of it, to the last whole tick received, whether taken or not.
  [[nodiscard]] const Log& log() const { return log_; }
  /// Changes once a new host has accepted the log, or replaced it.
  [[nodiscard]] Epoch log_epoch() const { return log_epoch_; }
  /// Adds the tick `log().end()`, fetched from another peer. It ends the visit to the present host.
  void append(const Tick& tick);
  /// Says Hello again, to a host of this epoch or a later one. State, log and roster stay.
  void follow(Time now, Epoch epoch, bool local);
  /// The host's silence so far does not count.
  void hold() { link_.heard(); }
  /// Requires `has_state`.
  [[nodiscard]] Inheritance inheritance() const;

 private:
  /// What is numbered within one conversation with one host.
  struct Visit {
    explicit Visit(bool local);

    Lane notes;
    Lane evidence;
    Outbox<TimedPiece> intents;
    /// The first for which nothing has been submitted.
    TickNumber input_tick = 0;
    /// Changes are against it. It is empty at first.
    Roster roster;
  };

  /// What is numbered from one Welcome.
  struct Feed {
    Feed(bool local, std::size_t snapshot_bytes);

    Lane snapshot;
    Inbox<SharedPiece> pieces;
    Tick partial_tick;
    Outbox<Hash> hashes;
  };

  // client.cpp
  void handle(const Header& header, const Welcome& welcome);
  void handle(const Goodbye& goodbye);
  void handle(const Refusal& refusal);
  void handle_in_visit(Time now, bool same_feed, Message& message);
  Lane* lane(LaneId id, bool same_feed);
  void ask_again();
  /// Ends from this side, and tells the host until it answers.
  void quit(Time now, Ending ending);
  /// A peer that has the whole match has lost nothing but the goodbye.
  [[nodiscard]] std::optional<Ending> ending_without_host() const;
  [[nodiscard]] std::optional<Position> position() const;
  Message speak(Time now);

  // client_feed.cpp
  void start_feed(const Welcome& welcome);
  void handle(Time now, Update& update);
  void extend_log();
  void add_to_log(const Tick& tick);
  [[nodiscard]] bool can_step() const;

  // client_input.cpp
  [[nodiscard]] TickNumber next_input_tick() const;
  [[nodiscard]] std::optional<Time> next_input_time() const;

  // client_notes.cpp
  void read_notes(Lane& lane);
  void handle(Note& note);
  void wish(Wish::Kind kind);

  PublicKey key_;
  Hello hello_;
  Link link_;
  Time now_{};
  /// Of the current feed. Between visits, its epoch is the earliest that will do.
  Header header_;
  std::optional<Visit> visit_;
  /// There is one whenever there is a visit.
  std::optional<Feed> feed_;
  std::optional<Welcome> welcome_;
  std::optional<Status> status_;
  Phase phase_ = Phase::waiting;
  bool ready_ = false;

  Log log_;
  Epoch log_epoch_{};
  std::optional<Bytes> compressed_;
  /// The state that the caller has, if it belongs to the log, and its hash.
  std::optional<TickNumber> tick_;
  Hash hash_{};
  /// The caller has a state of this scene to choose its input by, even if that state is being replaced.
  bool can_play_ = false;
  /// A verdict has gone against the caller's state.
  bool wrong_ = false;
  Duration step_time_{};
  StallMeter stalls_;

  std::optional<Pace> pace_;
  Duration input_delay_{};
  PendingCommands commands_;

  Roster roster_;
  std::uint64_t roster_changes_ = 0;
  std::map<PublicKey, Standing> standings_;
  Allowance chat_allowance_{tuning::chat_burst, tuning::chat_gap};
  std::vector<Chat> chat_;
  TickNumber agreed_tick_ = 0;
  std::vector<Verdict> verdicts_;
  std::vector<Testimony> testimonies_;
  std::size_t largest_state_ = 0;
  bool donor_ = false;

  std::optional<Ending> ending_;
  std::optional<Time> goodbye_until_;
  int last_words_ = 0;
};

}  // namespace pawl::net
