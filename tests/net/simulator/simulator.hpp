// Whole matches, encryption included, on a faulty network and virtual time. After every poll it checks that:
// - peers that have taken the same tick from the same host have the same state, and none is told of a desync;
// - once a host has closed a tick, no earlier host of that match closes another;
// - no command has been applied twice.
#pragma once

#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <tuple>

#include "match/session.hpp"
#include "pawl/net/faulty_network.hpp"

namespace pawl::net {

struct Violation : std::runtime_error {
  using std::runtime_error::runtime_error;
};

struct MachineDef {
  bool spectates = false;
  Faults faults{};
  Nat nat = Nat::none;
  /// Parts per million.
  std::int32_t drift = 0;
};

class Simulator {
 public:
  /// One run of the program.
  struct Process {
    /// Its place in `processes`.
    std::size_t number = 0;
    /// Also stands for its machine and its key.
    std::uint16_t port = 0;
    MachineDef machine{};
    /// Null once it has crashed or ended.
    std::unique_ptr<Session> session{};
    bool frozen = false;

    std::uint32_t commands = 0;
    /// How often its confirmed tick went back within a scene, and how often it lost its office.
    int rewinds = 0;
    int depositions = 0;
    std::optional<Match::Finished> finished{};
    /// What it ended with, if it failed.
    std::string error{};

    // As of its last poll.
    MatchId match{};
    bool has_state = false;
    Epoch epoch{};
    std::uint32_t scene = 0;
    TickNumber tick = 0;
    std::optional<TickNumber> open_tick{};

    /// Its part is not over.
    [[nodiscard]] bool running() const { return session && !session->client().ending(); }
    [[nodiscard]] bool hosting() const { return running() && session->host() != nullptr; }
  };

  /// Every process is polled once in each `poll_gap`.
  Simulator(std::uint64_t seed, Duration poll_gap);

  Process& host(const MachineDef& machine, const MatchDef& match, std::uint32_t tick_rate);
  Process& join(const MachineDef& machine, const Process& host);
  /// On the same machine, with the same key.
  Process& restart(const Process& earlier, const Process& host);
  /// As a service does after a crash: a match of its own, on the same machine and with the same key.
  Process& host_again(const Process& earlier, const MatchDef& match, std::uint32_t tick_rate);
  void crash(Process& process);

  /// These throw Violation.
  void run(Duration duration);
  /// False if it has not come true in that time.
  bool run_until(Duration longest, const std::function<bool()>& condition);

  /// The last to close a tick, if it still hosts.
  [[nodiscard]] Process* current_host();
  /// It takes ticks, and a command that it gave after its `commands` were this many has been applied.
  [[nodiscard]] static bool plays(const Process& process, std::uint32_t commands = 0);

  void tell(const Process& process, const std::string& text);
  /// What has happened, and where each process stands.
  [[nodiscard]] std::string story() const;

  FaultyNetwork network;
  std::deque<Process> processes;

 private:
  Process& add(std::uint16_t port, const MachineDef& machine);
  Process& open(Process& process, const MatchDef& match, std::uint32_t tick_rate);
  Process& connect(Process& process, const Process& host);
  void poll(Process& process);
  void note(Process& process, const Match::Event& event);
  void check_state(Process& process);
  void check_office(Process& process);

  Random random_;
  Duration poll_gap_;
  std::uint16_t ports_ = 0;
  std::map<std::tuple<MatchId, Epoch, std::uint32_t, TickNumber>, Hash> hashes_;
  /// The epoch and process that last closed a tick.
  std::map<MatchId, std::pair<Epoch, std::size_t>> closers_;
  std::size_t last_closer_ = 0;
  std::string story_;
};

}  // namespace pawl::net
