#include "simulator.hpp"

#include "tally_game.hpp"

namespace pawl::net {
namespace {

constexpr std::uint64_t ticks_per_command = 6;

PeerDef peer_of(const Simulator::Process& process) {
  return {.name = "port " + std::to_string(process.port),
          .spectate = process.machine.spectates,
          .key = Key::from_seed(process.port)};
}

}  // namespace

Simulator::Simulator(std::uint64_t seed, Duration poll_gap) : network(seed), random_(~seed), poll_gap_(poll_gap) {}

Simulator::Process& Simulator::add(std::uint16_t port, const MachineDef& machine) {
  network.set_faults(port, machine.faults);
  network.set_nat(port, machine.nat);
  network.set_drift(port, machine.drift);
  Process& process = processes.emplace_back(Process{.number = processes.size(), .port = port, .machine = machine});
  tell(process, std::string(machine.spectates ? "starts without a seat" : "starts") +
                    (machine.nat == Nat::none        ? ""
                     : machine.nat == Nat::filtering ? ", behind a filtering router"
                                                     : ", behind a symmetric router"));
  return process;
}

Simulator::Process& Simulator::host(const MachineDef& machine, const MatchDef& match, std::uint32_t tick_rate) {
  return open(add(++ports_, machine), match, tick_rate);
}

Simulator::Process& Simulator::host_again(const Process& earlier, const MatchDef& match, std::uint32_t tick_rate) {
  return open(add(earlier.port, earlier.machine), match, tick_rate);
}

Simulator::Process& Simulator::open(Process& process, const MatchDef& match, std::uint32_t tick_rate) {
  process.session =
      std::make_unique<Session>(network.open(process.port), TallyGame::first_state(tick_rate), match, peer_of(process));
  return process;
}

Simulator::Process& Simulator::connect(Process& process, const Process& host) {
  process.session = std::make_unique<Session>(network.open(process.port), Address{"127.0.0.1", host.port}, TallyGame(),
                                              peer_of(process));
  return process;
}

Simulator::Process& Simulator::join(const MachineDef& machine, const Process& host) {
  return connect(add(++ports_, machine), host);
}

Simulator::Process& Simulator::restart(const Process& earlier, const Process& host) {
  return connect(add(earlier.port, earlier.machine), host);
}

void Simulator::crash(Process& process) {
  tell(process, "crashes");
  process.session.reset();
}

void Simulator::run(Duration duration) {
  run_until(duration, [] { return false; });
}

bool Simulator::run_until(Duration longest, const std::function<bool()>& condition) {
  for (const Time end = network.now() + longest; !condition();) {
    if (network.now() >= end) {
      return false;
    }
    network.advance(poll_gap_);
    for (Process& process : processes) {
      if (process.session && !process.frozen) {
        poll(process);
      }
    }
  }
  return true;
}

void Simulator::poll(Process& process) {
  const auto player = [&](const Simulation& /*confirmed*/, Seat /*seat*/) {
    const std::uint64_t dice = random_.next();
    Intent intent{.input = {static_cast<std::uint8_t>(dice >> 62U)}};
    if (dice % ticks_per_command == 0) {
      intent.commands.push_back(TallyGame::command(process.number, ++process.commands));
    }
    return intent;
  };
  try {
    for (const Match::Event& event : process.session->poll(player)) {
      note(process, event);
    }
  } catch (const NetworkError& error) {
    process.error = error.what();
    tell(process, "fails: " + process.error);
    const auto names = [&](const char* cause) { return process.error.find(cause) != std::string::npos; };
    if (!names(" lost") && !names("no answer") && !names("the match is over")) {
      throw Violation("port " + std::to_string(process.port) + " fails for a reason that no fault explains");
    }
  }
  process.match = process.session->hand_over().match();
  check_state(process);
  check_office(process);
  if (process.session->done()) {
    process.session.reset();
  }
}

void Simulator::note(Process& process, const Match::Event& event) {
  if (const auto* finished = std::get_if<Match::Finished>(&event)) {
    process.finished = *finished;
    tell(process, "finishes at tick " + std::to_string(finished->tick));
  } else if (const auto* changed = std::get_if<Match::HostChanged>(&event)) {
    tell(process, changed->local ? "takes over" : "follows port " + std::to_string(changed->address.port));
  } else if (const auto* dropped = std::get_if<Match::Dropped>(&event)) {
    tell(process, "drops " + dropped->name + ": " + dropped->cause);
  } else if (std::holds_alternative<Match::HostLost>(event)) {
    tell(process, "misses its host");
  } else if (std::holds_alternative<Match::Rejoined>(event)) {
    tell(process, "is back");
  } else if (std::holds_alternative<Match::Split>(event)) {
    tell(process, "carries on in a new match");
  } else if (std::holds_alternative<Match::Desync>(event) || std::holds_alternative<Match::Repaired>(event)) {
    throw Violation("port " + std::to_string(process.port) + " reports a desync");
  }
}

void Simulator::check_state(Process& process) {
  const Client& client = process.session->client();
  const Simulation* state = process.session->simulation();
  if (std::exchange(process.has_state, client.has_state()) && !process.has_state) {
    tell(process, "awaits a snapshot");
  }
  if (state == nullptr || !process.has_state) {
    return;
  }
  const auto before = std::tuple(process.epoch, process.scene, process.tick);
  process.rewinds += client.welcome()->scene == process.scene && state->tick() < process.tick ? 1 : 0;
  process.epoch = client.log_epoch();
  process.scene = client.welcome()->scene;
  process.tick = state->tick();
  if (before == std::tie(process.epoch, process.scene, process.tick) || process.match == MatchId{}) {
    return;
  }
  // The game's digest carries every earlier tick forward, so the last state of a poll speaks for those before it.
  const Hash hash = state->hash();
  if (hashes_.try_emplace({process.match, process.epoch, process.scene, process.tick}, hash).first->second != hash) {
    throw Violation("port " + std::to_string(process.port) + " differs at tick " + std::to_string(process.tick));
  }
  if (TallyGame::of(*state).repeated() > 0) {
    throw Violation("a command was applied twice by tick " + std::to_string(process.tick));
  }
}

void Simulator::check_office(Process& process) {
  const Host* host = process.session->host();
  const std::optional<TickNumber> before =
      std::exchange(process.open_tick, host != nullptr ? std::optional(host->open_tick()) : std::nullopt);
  if (before && host == nullptr) {
    ++process.depositions;
    tell(process, "hosts no longer");
  }
  if (!before || host == nullptr || host->open_tick() <= *before) {
    return;
  }
  const std::pair closer(host->epoch(), process.number);
  const auto previous = std::exchange(closers_.try_emplace(process.match, closer).first->second, closer);
  if (previous != closer && previous.first >= closer.first) {
    throw Violation("port " + std::to_string(process.port) + " closes a tick after port " +
                    std::to_string(processes[previous.second].port) + " has taken over");
  }
  last_closer_ = process.number;
}

Simulator::Process* Simulator::current_host() {
  return processes[last_closer_].hosting() ? &processes[last_closer_] : nullptr;
}

bool Simulator::plays(const Process& process, std::uint32_t commands) {
  const Simulation* state = process.running() ? process.session->simulation() : nullptr;
  return state != nullptr && state->tick() > 0 && !process.session->hand_over().seeking() &&
         process.session->progress().stage == Match::Progress::Stage::complete &&
         (process.machine.spectates || TallyGame::of(*state).newest_command(process.number) > commands);
}

void Simulator::tell(const Process& process, const std::string& text) {
  story_ +=
      std::to_string(network.now().count() / 1000) + " ms: port " + std::to_string(process.port) + ' ' + text + '\n';
}

std::string Simulator::story() const {
  std::string story = story_ + "At " + std::to_string(network.now().count() / 1000) + " ms:\n";
  for (const Process& process : processes) {
    if (process.session) {
      story += "port " + std::to_string(process.port) + (process.hosting() ? " hosts" : " is") + " in epoch " +
               std::to_string(static_cast<std::uint32_t>(process.epoch)) + ", scene " + std::to_string(process.scene) +
               ", tick " + std::to_string(process.tick) + (process.session->hand_over().seeking() ? ", seeking" : "") +
               (plays(process) ? "\n" : ", and does not play\n");
    }
  }
  return story;
}

}  // namespace pawl::net
