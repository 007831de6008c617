// A running match, hosted or joined, driven from the caller's own loop:
//
//     while (!match.done()) {
//       for (const pawl::Match::Event& event : match.poll(player)) { ... }
//       match.wait();  // or draw match.view()
//     }
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "pawl/net/transport.hpp"
#include "pawl/sim/simulation.hpp"

namespace pawl {

/// Asked once for each tick of input, a little ahead of the confirmed state that it is shown.
using IntentSource = std::function<Intent(const Simulation& confirmed, Seat seat)>;

/// The game's own bot, made when it is first asked.
IntentSource bot_intents(std::uint64_t seed);

/// How this machine takes part, whether it hosts or joins.
struct PeerDef {
  /// At most max_name_bytes. Names need not be unique.
  std::string name{};
  /// Take no seat. A host that spectates is a dedicated server.
  bool spectate = false;
  /// Where to record the match; empty for nowhere.
  std::filesystem::path record{};
  /// A drill: flip one bit of one dynamic body's position in this state, on this peer only.
  std::optional<TickNumber> corrupt_at{};
  Execution execution{};
};

struct MatchDef {
  /// Start once this many have joined, the host's own player included. More may join later.
  std::uint32_t players = 1;
  /// End on reaching this state.
  std::optional<TickNumber> last_tick{};
  /// Wait for every input instead of replacing late ones.
  bool strict = false;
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
    /// None for a spectator.
    std::optional<Seat> seat{};
    /// The host's.
    TickNumber tick = 0;
  };
  /// Before the start, whenever the number changes.
  struct Waiting {
    std::uint32_t missing_players = 0;
  };
  /// This peer takes its first tick.
  struct Started {
    TickNumber tick = 0;
  };
  struct SeatChanged {
    TickNumber tick = 0;
    /// It has the player's name on leaving too. That is the player's own text: escape it before printing it.
    SeatChange change{};
  };
  /// On the host: a peer went without saying so, or was sent away. This may follow Finished.
  struct Dropped {
    std::string name{};
    /// Such as "it stopped answering".
    std::string cause{};
  };
  /// On the host, which plays on, and on the peer that differs from it. On the host this may follow Finished.
  struct Desync {
    /// The first state that differs.
    TickNumber tick = 0;
    /// Of the peer that differs.
    std::string name{};
    std::optional<Seat> seat{};
  };
  /// This peer has reached its last state, and its recording is complete.
  struct Finished {
    enum class Reason : std::uint8_t { last_tick, host_stopped, left };

    TickNumber tick = 0;
    Hash hash{};
    Reason reason = Reason::last_tick;
  };
  /// An earlier recording was at the path, and now has this name.
  struct RecordingSetAside {
    std::filesystem::path path{};
  };
  /// The match goes on without it. What was written stays readable.
  struct RecordingFailed {
    std::string message{};
  };
  using Event = std::variant<Listening, Joined, Waiting, Started, SeatChanged, Dropped, Desync, Finished,
                             RecordingSetAside, RecordingFailed>;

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
  struct View {
    const Frame* previous = nullptr;
    const Frame* current = nullptr;
    Fixed fraction{};
    /// Since the last view.
    std::span<const MarkedEffect> effects{};
  };

  struct Statistics {
    /// To the host; on the host, to the farthest peer.
    net::Duration round_trip{};
    /// Ticks in which this peer had a seat, and those of them in which its input came too late.
    std::uint64_t inputs = 0;
    std::uint64_t replaced_inputs = 0;
    /// Without the transport's own headers.
    std::uint64_t bytes_sent = 0;
    std::uint64_t bytes_received = 0;
  };

  /// Hosts from any state; seats that are taken in it are left in the first tick. Throws InputError.
  static Match host(std::unique_ptr<net::Transport> transport, const Simulation& first, const MatchDef& match,
                    const PeerDef& peer);
  /// Returns at once, with a copy of the game. Throws InputError, or NetworkError for an unknown host name.
  static Match join(std::unique_ptr<net::Transport> transport, const net::Address& host, const Game& game,
                    const PeerDef& peer);

  Match(Match&& other) noexcept;
  Match& operator=(Match&& other) noexcept;
  /// Others learn of it only by a time-out, unless the match is done.
  ~Match();

  /// Does all that is due and never blocks. With no source, the player is neutral.
  /// After its last events, a match that failed throws once: NetworkError (no answer, refused, lost) or CheckError
  /// (this peer diverged). Its recording is complete by then. InputError means an intent beyond the limits.
  std::vector<Event> poll(const IntentSource& player = {});
  /// Sleeps until `poll` has work, and for no longer than this.
  void wait(net::Duration longest = std::chrono::milliseconds(20));
  /// A client gives up its seat; a host ends the match at one tick for everybody. Keep polling until done.
  void leave();
  /// Nothing is left to do, the goodbyes included.
  [[nodiscard]] bool done() const;

  /// The confirmed state. Null on a client until the snapshot has arrived.
  [[nodiscard]] const Simulation* simulation() const;
  [[nodiscard]] std::optional<Seat> seat() const;
  /// Runs just far enough behind the confirmed state to hide jitter. Frames are made only while this is being called.
  /// None until the snapshot has arrived.
  std::optional<View> view();
  [[nodiscard]] Statistics statistics() const;

 private:
  class Session;
  explicit Match(std::unique_ptr<Session> session);
  std::unique_ptr<Session> session_;
};

}  // namespace pawl
