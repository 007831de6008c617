#include "net/match/room.hpp"

#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <sstream>

namespace pawl {

void Machine::poll() {
  if (!match || frozen) {
    return;
  }
  try {
    for (Match::Event& event : match->poll(player)) {
      events.push_back(std::move(event));
    }
  } catch (const NetworkError& error) {
    network_error = error.what();
  } catch (const CheckError& error) {
    check_error = error.what();
  }
}

Match::Peer Machine::peer(std::string_view name) const {
  for (const Match::Peer& peer : match->peers()) {
    if (peer.name == name) {
      return peer;
    }
  }
  ADD_FAILURE() << "there is no peer " << name;
  return {};
}

Room::Room() : folder(testing::TempDir() + "pawl_match_" + std::to_string(getpid())) {
  std::filesystem::create_directories(folder);
}

Room::~Room() {
  machines.clear();
  std::filesystem::remove_all(folder);
}

Machine& Room::host(const MatchDef& match, PeerDef peer, const Simulation& first) {
  peer.key = peer.key.value_or(net::Key::from_seed(1000));
  peer.reports = peer.reports.empty() ? folder / "reports" : peer.reports;
  return add(Match::host(network.open(address.port), first, match, peer), address.port);
}

Machine& Room::join(PeerDef peer, const net::Faults& faults, const Game& game) {
  std::unique_ptr<net::Transport> transport = network.open();
  const std::uint16_t port = transport->port();
  network.set_faults(port, faults);
  peer.key = peer.key.value_or(net::Key::from_seed(port));
  peer.reports = peer.reports.empty() ? folder / "reports" : peer.reports;
  return add(Match::join(std::move(transport), address, game, peer), port);
}

Machine& Room::add(Match match, std::uint16_t port) {
  machines.push_back({std::move(match), port, bot_intents(machines.size())});
  return machines.back();
}

bool Room::all_done() const {
  return std::ranges::all_of(machines, [](const Machine& machine) { return !machine.match || machine.match->done(); });
}

void Room::run(net::Duration duration) {
  for (const net::Time end = network.now() + duration; network.now() < end && !all_done(); network.advance(poll_gap)) {
    std::ranges::for_each(machines, &Machine::poll);
  }
}

net::Duration Room::run_until(const std::function<bool()>& condition) {
  const net::Time start = network.now();
  while (!condition() && !all_done() && network.now() < start + 30s) {
    run(poll_gap);
  }
  EXPECT_TRUE(condition());
  return network.now() - start;
}

void Room::finish() {
  run(60s);
  EXPECT_TRUE(all_done());
}

void Room::expect_same_end(Reason reason) {
  std::optional<Match::Finished> first;
  for (const Machine& machine : machines) {
    if (machine.match) {
      const auto end = machine.only<Match::Finished>();
      first = first.value_or(end);
      EXPECT_EQ(end.reason, reason);
      EXPECT_EQ(end.tick, first->tick);
      EXPECT_EQ(end.hash, first->hash);
    }
  }
  EXPECT_TRUE(first);
}

std::vector<Restart> Room::expect_recording(const char* file, Hash hash, const Game& game) {
  const Recording recording(folder / file);
  const Verified verified = verify(recording, game);
  EXPECT_TRUE(verified.complete) << file;
  EXPECT_EQ(verified.hash, hash) << file;
  return recording.info().restarts;
}

std::string read_text(const std::filesystem::path& path) {
  std::ostringstream text;
  text << std::ifstream(path, std::ios::binary).rdbuf();
  return text.str();
}

}  // namespace pawl
