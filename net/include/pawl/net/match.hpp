// A running match, hosted or joined, driven from the caller's own loop:
//
//     while (!match.done()) {
//       for (const pawl::Match::Event& event : match.poll(player)) { ... }
//       match.wait();  // or draw match.view()
//     }
//
// Names and chat are other people's text: escape them before printing them. docs/matches.md is the manual.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "pawl/net/key.hpp"
#include "pawl/net/transport.hpp"
#include "pawl/sim/simulation.hpp"

namespace pawl {

namespace net {
class Session;
}

/// Asked once for each seat of this peer and each tick, a little ahead of the confirmed state that it is shown.
using IntentSource = std::function<Intent(const Simulation& confirmed, Seat seat)>;

/// The game's own bot, one for each seat, made when it is first asked.
IntentSource bot_intents(std::uint64_t seed);

/// How this machine takes part, whether it hosts or joins.
struct PeerDef {
  /// At most max_name_bytes. Names need not be unique.
  std::string name{};
  /// The names of further players at this machine, who each get a seat.
  std::vector<std::string> guests{};
  /// Take no seat. A host that spectates is a dedicated server.
  bool spectate = false;
  /// If false, this peer's players do not count towards the start until `set_ready`.
  bool ready = true;
  /// Who this peer is: the same key regains its seats. With none, one is made for this match alone.
  std::optional<net::Key> key{};
  /// A host sets it, and all others must give it.
  std::string password{};
  /// Where to record the match; empty for nowhere. Later scenes go beside it, as NAME-2.replay and so on.
  std::filesystem::path record{};
  /// Nobody asked for that recording. A path that cannot be written is then only a RecordingFailed, and so is a disk
  /// with under 256 MiB free, which it does not fill.
  bool record_is_optional = false;
  /// The folder for desync reports; empty for a private one in the system's folder for temporary files.
  std::filesystem::path reports{};
  /// A drill: flip one bit of one dynamic body's position in this state, once and on this peer only.
  std::optional<TickNumber> corrupt_at{};
  Execution execution{};
};

/// The host's settings. A successor keeps them.
struct MatchDef {
  /// Start once this many players are ready, the host's own included. More may join later.
  std::uint32_t players = 1;
  std::uint32_t player_limit = max_seats;
  /// End on reaching this state.
  std::optional<TickNumber> last_tick{};
  /// At `last_tick`, keep everybody connected until the host calls `next_scene` or `leave`.
  bool stay_open = false;
  /// Wait for every input instead of replacing late ones.
  bool strict = false;
  /// The game's bot plays a seat whose peer has gone, until somebody takes it.
  bool bots = false;
};

/// Matches share nothing, so a process may run several, in one thread or in one each.
class Match {
 public:
  /// The first event of a host.
  struct Listening {
    std::uint16_t port = 0;
  };
  /// This peer was admitted. A dedicated server has no such event.
  struct Joined {
    /// The first of `seats()`. None for a spectator.
    std::optional<Seat> seat{};
    /// The host's.
    TickNumber tick = 0;
  };
  /// Before the start, whenever the number changes.
  struct Waiting {
    std::uint32_t missing_players = 0;
  };
  /// This peer takes its first tick of a scene.
  struct Started {
    TickNumber tick = 0;
  };
  struct SeatChanged {
    TickNumber tick = 0;
    /// It has the player's name on leaving too.
    SeatChange change{};
  };
  struct Chat {
    net::PublicKey key{};
    std::string name{};
    std::string text{};
  };
  /// From this tick on, the world stands still or moves again.
  struct PauseChanged {
    TickNumber tick = 0;
    bool paused = false;
  };
  /// On the host: a peer went without saying so, or was sent away. This may follow Finished.
  struct Dropped {
    std::string name{};
    /// Such as "it stopped answering".
    std::string cause{};
  };
  /// This peer had lost its link or fallen too far behind, and goes on with the same host.
  struct Rejoined {
    TickNumber tick = 0;
  };
  /// The host has gone silent. HostChanged or Rejoined follows, unless the match ends.
  struct HostLost {};
  struct HostChanged {
    TickNumber tick = 0;
    std::string name{};
    /// Where the new host listens.
    net::Address address{};
    /// This peer is the new host.
    bool local = false;
  };
  /// On a host that could not reach half of its players, and on those still with it. They go on as a match apart.
  struct Split {};
  /// On the peer that differs from the others, and on the one that it compared states with.
  struct Desync {
    /// The first state that differs.
    TickNumber tick = 0;
    /// Of the peer that differs.
    std::string name{};
    std::optional<Seat> seat{};
    /// That peer is this one. Repaired follows, unless it has diverged too often.
    bool local = false;
    /// As in Difference. Both are empty if the two states could not be compared.
    std::string body{};
    std::string field{};
    /// A text file, with the states beside it. Empty if it could not be written; `report_error` then says why.
    std::filesystem::path report{};
    std::string report_error{};
  };
  /// This peer's state has been replaced by the agreed one.
  struct Repaired {
    TickNumber tick = 0;
  };
  /// A scene is over and its recording is complete, but the peers stay together. See `next_scene`.
  struct SceneEnded {
    TickNumber tick = 0;
    Hash hash{};
  };
  /// This peer has reached its last state, and its recording is complete.
  struct Finished {
    enum class Reason : std::uint8_t { last_tick, host_stopped, left };

    TickNumber tick = 0;
    Hash hash{};
    Reason reason = Reason::last_tick;
  };
  /// Once for each scene.
  struct RecordingStarted {
    std::filesystem::path path{};
    /// The new name of an earlier recording that was at the path.
    std::optional<std::filesystem::path> set_aside{};
  };
  /// The match goes on without it. What was written stays readable.
  struct RecordingFailed {
    std::string message{};
    /// As in PeerDef.
    bool optional = false;
  };
  using Event =
      std::variant<Listening, Joined, Waiting, Started, SeatChanged, Chat, PauseChanged, Dropped, Rejoined, HostLost,
                   HostChanged, Split, Desync, Repaired, SceneEnded, Finished, RecordingStarted, RecordingFailed>;

  /// How far this peer is with joining, rejoining or being repaired.
  struct Progress {
    enum class Stage : std::uint8_t { connecting, downloading, catching_up, complete };

    Stage stage = Stage::connecting;
    /// Bytes while downloading, and ticks while catching up.
    std::uint64_t done = 0;
    std::uint64_t total = 0;
  };

  /// What holds a peer back.
  enum class Lag : std::uint8_t { none, network, cpu };

  /// A machine in the match, as the host sees it.
  struct Peer {
    net::PublicKey key{};
    std::string name{};
    /// None for a spectator.
    std::vector<Occupant> players{};
    bool ready = false;
    bool hosting = false;
    /// Its link is lost, and its seats are kept for it.
    bool away = false;
    /// It is this machine.
    bool local = false;
    /// To the host.
    net::Duration round_trip{};
    /// Its recent mean for one tick, and how many closed ticks it has yet to confirm.
    net::Duration step_time{};
    TickNumber behind = 0;
    Lag lag = Lag::none;
  };

  /// Of this peer. `peers()` says who else lags.
  struct Statistics {
    /// To the host; on the host, to the farthest peer.
    net::Duration round_trip{};
    /// In ticks: how long an input waits before the view shows it, and how many ticks are simulated again.
    std::uint32_t input_delay = 0;
    std::uint32_t rollback_depth = 0;
    /// The recent mean for one confirmed tick.
    net::Duration step_time{};
    /// Inputs of this peer's seats in confirmed ticks, and those of them that came too late.
    std::uint64_t inputs = 0;
    std::uint64_t replaced_inputs = 0;
    /// Without the transport's own headers.
    std::uint64_t bytes_sent = 0;
    std::uint64_t bytes_received = 0;
  };

  /// An effect is first reported as predicted or confirmed. A predicted one comes once more, confirmed or cancelled.
  struct MarkedEffect {
    enum class Mark : std::uint8_t { predicted, confirmed, cancelled };

    Effect effect{};
    TickNumber tick = 0;
    Mark mark = Mark::confirmed;
    /// This is its first report: play it now.
    bool fresh = true;
  };

  /// What to draw now: `fraction` of the way from one frame to the next. Valid until the next `poll` or `view`.
  /// The frames are predicted, and corrections to their poses are spread over time.
  struct View {
    const Frame* previous = nullptr;
    const Frame* current = nullptr;
    Fixed fraction{};
    /// Since the last view.
    std::span<const MarkedEffect> effects{};

    /// Interpolated. None if `current` has no such item.
    [[nodiscard]] std::optional<Pose> pose(ItemId item) const;
  };

  /// Hosts from any state. Those who come take over its players as they are, names included. Players that nobody has
  /// taken leave in the first tick, unless `bots` play them. Throws InputError.
  static Match host(std::unique_ptr<net::Transport> transport, const Simulation& first, const MatchDef& match,
                    const PeerDef& peer);
  /// Returns at once, with a copy of the game. Throws InputError, or NetworkError for an unknown host name.
  static Match join(std::unique_ptr<net::Transport> transport, const net::Address& host, const Game& game,
                    const PeerDef& peer);

  Match(Match&& other) noexcept;
  Match& operator=(Match&& other) noexcept;
  /// Others learn of it only by a time-out, unless the match is done.
  ~Match();

  /// Does what is due and never blocks: a long backlog is spread over polls. With no source, players are neutral.
  /// After its last events, a match that failed throws once: NetworkError (no answer, refused, kicked, lost) or
  /// CheckError (beyond repair). Its recording is complete by then. InputError means an intent beyond the limits.
  std::vector<Event> poll(const IntentSource& player = {});
  /// Sleeps until `poll` has work, and for no longer than this.
  void wait(net::Duration longest = std::chrono::milliseconds(20));
  /// A client gives up its seats; a host ends the match at one tick for everybody. Keep polling until done.
  void leave();
  /// Nothing is left to do, the goodbyes included.
  [[nodiscard]] bool done() const;

  void set_ready(bool ready);
  /// Everybody gets it as a Chat, this peer too. False if lines come too fast or there is no host.
  /// Throws InputError beyond 256 bytes.
  bool chat(std::string_view text);
  /// Any player may pause and resume, and so may the host. A spectator's call does nothing.
  void set_paused(bool paused);
  /// Sends a peer away and keeps its key out. False if this peer is not the host, or the key is no other peer's.
  bool kick(const net::PublicKey& key);
  /// Ends this scene for everybody and opens the lobby of another, or of the same one again. Peers keep their seats.
  /// False if this peer is not the host, or the match is over. Throws InputError.
  bool next_scene(const Simulation& first, const MatchDef& match);

  [[nodiscard]] bool hosting() const;
  /// Of the present scene. On a client it has the defaults until Joined.
  [[nodiscard]] MatchDef definition() const;
  [[nodiscard]] Progress progress() const;
  /// This peer's: its own player's, then its guests'.
  [[nodiscard]] std::vector<Seat> seats() const;
  [[nodiscard]] std::vector<Peer> peers() const;
  [[nodiscard]] Statistics statistics() const;

  /// The confirmed state, which alone is hashed and recorded. Null until the snapshot has arrived.
  [[nodiscard]] const Simulation* simulation() const;
  /// The confirmed state carried forward by this peer's latest inputs. Valid until the next `poll`.
  const Simulation* predicted();
  /// None until the snapshot has arrived. Prediction runs only while this or `predicted` is being called.
  std::optional<View> view();

 private:
  explicit Match(std::unique_ptr<net::Session> session);
  std::unique_ptr<net::Session> session_;
};

}  // namespace pawl
