#include "pawl/net/faulty_network.hpp"

#include <gtest/gtest.h>

#include "pawl/sim/error.hpp"

namespace pawl::net {
namespace {

using namespace std::chrono_literals;

/// Who the receiver takes the sender for, if the datagram arrives.
std::optional<PeerId> pass(Transport& from, PeerId to, Transport& receiver) {
  from.send(std::vector<Datagram>{{to, {1, 2, 3}}});
  const std::vector<Datagram> datagrams = receiver.receive();
  return datagrams.empty() ? std::nullopt : std::optional(datagrams.front().peer);
}

std::optional<PeerId> dial(Transport& from, Transport& to) { return pass(from, from.connect({.port = to.port()}), to); }

TEST(FaultyNetwork, ABlockStopsOneWayUntilHealed) {
  FaultyNetwork network(1);
  const auto one = network.open(1);
  const auto two = network.open(2);
  network.block(1, 2);
  EXPECT_FALSE(dial(*one, *two));
  EXPECT_TRUE(dial(*two, *one));
  network.heal();
  EXPECT_TRUE(dial(*one, *two));
  EXPECT_EQ(network.traffic(1).bytes_sent, 6U);
  EXPECT_EQ(network.traffic(2).bytes_received, 3U);
}

TEST(FaultyNetwork, RoutersLetInAnswersForAWhile) {
  for (const Nat nat : {Nat::filtering, Nat::symmetric}) {
    FaultyNetwork network(1);
    const auto inside = network.open(1);
    const auto outside = network.open(2);
    network.set_nat(1, nat);
    EXPECT_FALSE(dial(*outside, *inside));
    const PeerId seen = dial(*inside, *outside).value();
    EXPECT_TRUE(pass(*outside, seen, *inside));
    EXPECT_EQ(dial(*outside, *inside).has_value(), nat == Nat::filtering);
    network.advance(31s);
    EXPECT_FALSE(pass(*outside, seen, *inside));
  }
}

TEST(FaultyNetwork, AClockDriftsFromWhereItStands) {
  FaultyNetwork network(1);
  const auto machine = network.open(1);
  network.set_drift(1, 10'000);
  network.advance(100s);
  network.set_drift(1, -5'000);
  network.advance(100s);
  EXPECT_EQ(machine->now(), 200500ms);
  EXPECT_THROW(network.set_drift(1, 100'001), InputError);
}

}  // namespace
}  // namespace pawl::net
