#include "storm.hpp"

#include <algorithm>
#include <array>
#include <vector>

#include "simulator.hpp"
#include "tally_game.hpp"

namespace pawl::net {
namespace {

using namespace std::chrono_literals;
using Process = Simulator::Process;

/// Too short for anybody to give up. A third of the storms are long enough for that.
constexpr Duration short_storm = 5s;
constexpr Duration long_storm = 13s;
/// Longer than every time-out, one after another.
constexpr Duration longest_calm = 60s;
constexpr std::size_t most_processes = 9;

class Storm {
 public:
  explicit Storm(std::uint64_t seed)
      : random_(seed), simulator_(random_.next(), one_of<Duration>({16ms, 33ms, 33ms, 50ms})) {}

  StormResult run() {
    try {
      start();
      rage();
      heal();
      end();
    } catch (const std::exception& violation) {
      result_.failure = violation.what() + ('\n' + simulator_.story());
    }
    return result_;
  }

 private:
  bool one_in(std::uint64_t count) { return random_.below(count) == 0; }
  std::size_t below(std::size_t count) { return static_cast<std::size_t>(random_.below(count)); }
  template <class Value>
  Value one_of(std::initializer_list<Value> values) {
    return std::data(values)[below(values.size())];
  }

  MachineDef draw_machine(bool spectates) {
    return {.spectates = spectates,
            .faults = {.delay = one_of<Duration>({0ms, 10ms, 25ms, 50ms}),
                       .jitter = one_of<Duration>({0ms, 5ms, 40ms}),
                       .loss_percent = one_of({0U, 2U, 8U}),
                       .duplicate_percent = one_of({0U, 5U})},
            .nat = one_of({Nat::none, Nat::none, Nat::none, Nat::none, Nat::filtering, Nat::symmetric}),
            .drift = one_of({-10'000, 0, 300, 10'000})};
  }

  template <class Predicate>
  bool all(Predicate predicate) const {
    return std::ranges::all_of(simulator_.processes, predicate);
  }

  void start() {
    MachineDef first = draw_machine(one_in(2));
    first.nat = Nat::none;
    const std::uint32_t guests = one_of({1U, 2U, 2U, 3U, 3U, 4U, 4U, 5U});
    tick_rate_ = one_of({10U, 20U, 30U, 60U});
    match_ = {.players = guests + (first.spectates ? 0 : 1), .strict = one_in(10), .bots = one_in(4)};
    if (one_in(10)) {
      match_.last_tick = tick_rate_ * (3 + random_.below(4));
    }
    const Process& host = simulator_.host(first, match_, tick_rate_);
    for (std::uint32_t guest = 0; guest < guests; ++guest) {
      simulator_.join(draw_machine(false), host);
    }
    founders_ = simulator_.processes.size();
    const auto started = [](const Process& process) { return process.tick > 0; };
    if (!simulator_.run_until(longest_calm, [&] { return all(started); })) {
      throw Violation("the match does not start");
    }
    simulator_.run(1s);  // For the last to arrive to get its vote.
  }

  void rage() {
    length_ = one_in(3) ? long_storm : short_storm;
    const Time end = simulator_.network.now() + length_;
    const Duration longest_lull = one_of<Duration>({1s, 2s, 4s});
    while (simulator_.network.now() < end) {
      strike();
      const Duration lull = longest_lull * static_cast<int>(random_.below(100)) / 100;
      simulator_.run(std::min(lull, end - simulator_.network.now()));
    }
  }

  void strike() {
    Process* host = simulator_.current_host();
    Process& anybody = simulator_.processes[below(simulator_.processes.size())];
    Process& victim = host != nullptr && one_in(2) ? *host : anybody;
    const std::size_t kind = below(16);
    const bool may_join = host != nullptr && simulator_.processes.size() < most_processes;
    if (kind < 3 && victim.session) {
      simulator_.crash(victim);
    } else if (kind < 5 && victim.session) {
      victim.frozen = !victim.frozen;
      simulator_.tell(victim, victim.frozen ? "freezes" : "thaws");
    } else if (kind < 9) {
      partition(victim);
    } else if (kind == 9) {
      simulator_.tell(victim, "gets a dreadful link");
      simulator_.network.set_faults(victim.port, {200ms, 300ms, 40, 20});
    } else if (kind == 10) {
      mend();
    } else if (kind < 14 && may_join) {
      come(*host);
    } else if (victim.running() && !victim.frozen) {
      act(victim);
    }
  }

  void partition(const Process& victim) {
    const bool outwards = !one_in(3);
    const bool inwards = !outwards || one_in(2);
    const bool from_all = one_in(2);
    for (const Process& other : simulator_.processes) {
      if (other.port == victim.port || (!from_all && one_in(2))) {
        continue;
      }
      if (outwards) {
        simulator_.network.block(victim.port, other.port);
      }
      if (inwards) {
        simulator_.network.block(other.port, victim.port);
      }
      simulator_.tell(victim, std::string(!inwards    ? "cannot reach"
                                          : !outwards ? "cannot hear"
                                                      : "is cut off from") +
                                  " port " + std::to_string(other.port));
    }
  }

  void come(const Process& host) {
    for (const Process& earlier : simulator_.processes) {
      if (all([&](const Process& other) { return other.port != earlier.port || !other.session; }) && one_in(2)) {
        simulator_.restart(earlier, host);
        return;
      }
    }
    simulator_.join(draw_machine(one_in(3)), host);
  }

  /// What users do, which is no fault but may fall in the middle of one.
  void act(Process& process) {
    if (one_in(3)) {
      simulator_.tell(process, "pauses");
      process.session->set_paused(true);
    } else if (process.hosting()) {
      simulator_.tell(process, "opens the next scene");
      match_.players = 0;
      process.session->next_scene(TallyGame::first_state(tick_rate_), match_);
    } else {
      simulator_.tell(process, "leaves");
      process.session->leave();
      leavers_.push_back(process.number);
    }
  }

  void mend() {
    simulator_.network.heal();
    for (Process& process : simulator_.processes) {
      process.frozen = false;
      simulator_.network.set_faults(process.port, process.machine.faults);
    }
    simulator_.tell(simulator_.processes.front(), "and all others are mended");
  }

  /// It has had a vote all along. One that lost its office has lost that too, until it is back.
  bool survives(const Process& process) const {
    return process.number < founders_ && (process.session || !process.error.empty()) && process.depositions == 0 &&
           std::ranges::count(leavers_, process.number) == 0;
  }

  /// Judged from what was done to the match, never from what its peers believe.
  bool must_resume() const {
    std::size_t voters = 0;
    std::size_t survivors = 0;
    bool heir = false;
    for (const Process& process : simulator_.processes) {
      voters += !process.machine.spectates || process.number == 0 ? 1U : 0U;
      survivors += survives(process) ? 1U : 0U;
      // One that awaits a snapshot has nothing to host.
      heir = heir ||
             (survives(process) && process.has_state && !process.machine.spectates && process.machine.nat == Nat::none);
    }
    return length_ == short_storm && !match_.last_tick && 2 * survivors > voters && heir;
  }

  void heal() {
    mend();
    std::vector<std::uint32_t> commands;
    commands.reserve(simulator_.processes.size());
    for (const Process& process : simulator_.processes) {
      commands.push_back(process.commands);
    }
    const auto settled = [&](const Process& process) {
      if (process.running() && process.session->client().roster().paused) {
        process.session->set_paused(false);
      }
      return !process.session || Simulator::plays(process, commands[process.number]);
    };
    // For longer than a dead host can go unnoticed.
    Time unsettled = simulator_.network.now();
    const auto calm = [&] {
      const auto count = std::ranges::count_if(simulator_.processes, settled);
      unsettled = count == std::ssize(simulator_.processes) ? unsettled : simulator_.network.now();
      return simulator_.network.now() > unsettled + 1s;
    };
    if (!simulator_.run_until(longest_calm, calm)) {
      throw Violation("after healing, somebody neither plays nor ends");
    }
    judge_survival();
  }

  void judge_survival() {
    const Process* host = simulator_.current_host();
    result_.resumed = host != nullptr;
    result_.host_changed = !all([](const Process& process) { return process.epoch == Epoch{}; });
    result_.had_to_resume = must_resume();
    if (!result_.had_to_resume) {
      return;
    }
    if (host == nullptr) {
      throw Violation("a majority survived, and play has not resumed");
    }
    // One that was elected during a partition, by punching through its router, may be out of somebody's reach.
    for (const Process& process : simulator_.processes) {
      if (survives(process) && host->machine.nat == Nat::none && (!process.session || process.match != host->match)) {
        throw Violation("port " + std::to_string(process.port) + " survived with a majority, and was left behind");
      }
    }
  }

  void end() {
    std::vector<std::pair<const Process*, const Process*>> followers;
    for (const Process& host : simulator_.processes) {
      if (!host.hosting() || match_.last_tick) {
        continue;
      }
      simulator_.tell(host, "ends the match");
      host.session->leave();
      for (const Process& process : simulator_.processes) {
        if (process.running() && process.match == host.match) {
          followers.emplace_back(&host, &process);
        }
      }
    }
    if (!simulator_.run_until(longest_calm, [&] { return all([](const Process& one) { return !one.session; }); })) {
      throw Violation("the match does not end");
    }
    for (const auto& [host, process] : followers) {
      if (!host->finished || !process->finished || host->finished->hash != process->finished->hash) {
        throw Violation("port " + std::to_string(process->port) + " does not finish with its host");
      }
    }
  }

  Random random_;
  Simulator simulator_;
  MatchDef match_;
  std::uint32_t tick_rate_ = 0;
  Duration length_{};
  /// The first so many processes were there from the start.
  std::size_t founders_ = 0;
  std::vector<std::size_t> leavers_;
  StormResult result_;
};

}  // namespace

StormResult run_storm(std::uint64_t seed) { return Storm(seed).run(); }

}  // namespace pawl::net
