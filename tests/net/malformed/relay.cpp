#include "net/malformed/relay.hpp"

#include <gtest/gtest.h>

#include <utility>

#include "pawl/sim/error.hpp"

namespace pawl::net {
namespace {

using namespace std::chrono_literals;

const Address host_address{"127.0.0.1", 1};
const Address relay_address{"127.0.0.1", 2};
constexpr Duration poll_gap = 10ms;

class HonestBot final : public Bot {
 public:
  Intent play(const Simulation& /*simulation*/) override { return {.input = {honest_input}}; }
};

void pass(const Relay::Filter& filter, const Bytes& payload, SecureTransport& transport, PeerId link) {
  std::vector<Datagram> datagrams;
  for (Bytes& bytes : filter ? filter(payload) : std::vector<Bytes>{payload}) {
    datagrams.push_back({link, std::move(bytes)});
  }
  transport.send(datagrams);
}

}  // namespace

void TallyGame::step(World& /*world*/, std::span<const SeatIntent> intents) {
  for (const auto& [seat, intent, replaced] : intents) {
    if (!intent.commands.empty() || !(intent.input.empty() || intent.input == Bytes{honest_input})) {
      odd_seats_ |= std::uint64_t{1} << index_of(seat);
    }
  }
}

std::unique_ptr<Bot> TallyGame::make_bot(Seat /*seat*/, std::uint64_t /*seed*/) const {
  return std::make_unique<HonestBot>();
}

Simulation tally_yard() {
  World world;
  world.add({.name = "ground", .type = BodyType::immovable, .shape = Box{{20, 1, 20}}, .position = {0, -0.5_fx, 0}});
  world.add({.name = "box", .position = {0, 0.6_fx, 0}});
  world.add({.name = "ball", .shape = Sphere{}, .position = {0.2_fx, 1.7_fx, 0}});
  return {std::move(world), TallyGame()};
}

void Party::poll() {
  try {
    for (Match::Event& event : match.poll(bot_intents(0))) {
      events.push_back(std::move(event));
    }
  } catch (const NetworkError& failure) {
    error = failure.what();
  } catch (const CheckError& failure) {
    error = failure.what();
  }
}

Relay::Relay(TickNumber last_tick, bool relayed_spectates)
    : last_tick_(last_tick),
      reports_(std::filesystem::path(testing::TempDir()) / ("pawl-relay-" + fingerprint(Key::generate().public_key()))),
      as_host_(network_.open(relay_address.port), {Key::from_seed(host_seed)}),
      as_player_(network_.open(), {Key::from_seed(relayed_seed)}),
      host_link_(as_player_.connect(host_address)),
      host{Match::host(network_.open(host_address.port), tally_yard(), {.players = 2, .last_tick = last_tick},
                       peer("host", host_seed))},
      honest{Match::join(network_.open(), host_address, TallyGame(), peer("honest", honest_seed))},
      relayed{
          Match::join(network_.open(), relay_address, TallyGame(), peer("relayed", relayed_seed, relayed_spectates))} {}

Relay::~Relay() {
  std::error_code ignored;
  std::filesystem::remove_all(reports_, ignored);
}

PeerDef Relay::peer(const char* name, std::uint64_t seed, bool spectate) const {
  return {.name = name, .spectate = spectate, .key = Key::from_seed(seed), .reports = reports_};
}

void Relay::run(Duration duration) {
  for (const Time end = network_.now() + duration; network_.now() < end; network_.advance(poll_gap)) {
    if (host.match.done() && honest.match.done() && relayed.match.done()) {
      return;
    }
    host.poll();
    honest.poll();
    forward();
    relayed.poll();
    relayed.match.view();
  }
}

void Relay::forward() {
  for (const Datagram& datagram : as_host_.receive()) {
    if (as_host_.public_key_of(datagram.peer) == as_player_.public_key()) {
      player_link_ = datagram.peer;
      pass(towards_host, datagram.bytes, as_player_, host_link_);
    }
  }
  for (const Datagram& datagram : as_player_.receive()) {
    pass(towards_player, datagram.bytes, as_host_, player_link_);
  }
}

void Relay::expect_host_and_honest_player_unharmed() {
  // A player may stretch the countdown and the wait for votes by claiming a long round trip, but only so far.
  for (int second = 0; second < 60 && !(host.match.done() && honest.match.done()); ++second) {
    run(1s);
  }
  for (const Party* party : {&host, &honest}) {
    EXPECT_EQ(party->error, "");
    const std::vector<Match::Finished> ends = party->all<Match::Finished>();
    ASSERT_EQ(ends.size(), 1U);
    EXPECT_EQ(ends[0].tick, last_tick_);
    EXPECT_EQ(ends[0].hash, host.match.simulation()->hash());
    EXPECT_TRUE(party->all<Match::Repaired>().empty());
    EXPECT_TRUE(party->all<Match::HostChanged>().empty());
    const auto& game = dynamic_cast<const TallyGame&>(party->match.simulation()->game());
    for (const Occupant& occupant : party->match.simulation()->occupants()) {
      if (occupant.name == "host" || occupant.name == "honest") {
        EXPECT_FALSE(game.odd_seats()[index_of(occupant.seat)]) << occupant.name;
      }
    }
  }
}

}  // namespace pawl::net
