// Honest peers on bad links.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <set>

#include "net/secure/secure_bench.hpp"
#include "pawl/sim/error.hpp"

namespace pawl::net {
namespace {

using namespace std::chrono_literals;
using Cause = SecureFailure::Cause;
using testing::HasSubstr;
using testing::IsEmpty;

TEST(Secure, CarriesTheLargestPayloadBothWaysAndNamesBothKeys) {
  SecureBench bench;
  Machine& host = bench.add(1, "sesame");
  Machine& client = bench.add(2, "sesame");
  const PeerId link = client.secure->connect(host.address());
  client.send(link, Bytes(max_payload_bytes, 1));
  client.send(link, Bytes(max_payload_bytes + 1, 2));
  bench.run(100ms);

  ASSERT_EQ(host.received.size(), 1U);
  const PeerId back = host.received[0].peer;
  EXPECT_EQ(host.received[0].bytes, Bytes(max_payload_bytes, 1));
  EXPECT_EQ(host.secure->public_key_of(back), Key::from_seed(2).public_key());
  EXPECT_EQ(host.secure->address_of(back).port, 2);
  EXPECT_EQ(client.secure->public_key_of(link), Key::from_seed(1).public_key());

  host.send(back, {3});
  bench.run(20ms);
  ASSERT_EQ(client.received.size(), 1U);
  EXPECT_EQ(client.received[0].peer, link);
  EXPECT_EQ(client.received[0].bytes, Bytes{3});
  EXPECT_EQ(host.tap->sent.back().bytes.size(), 1 + secure_overhead_bytes);
}

TEST(Secure, TheFirstPayloadTakesOneRoundTripMoreAndOnlyTheNewestWait) {
  SecureBench bench;
  Machine& host = bench.add(1);
  Machine& client = bench.add(2);
  bench.network.set_faults(2, {.delay = 100ms});
  const PeerId link = client.secure->connect(host.address());
  for (std::uint8_t number = 1; number <= 100; ++number) {
    client.send(link, {number});
  }
  bench.run(300ms);
  ASSERT_EQ(host.received.size(), 4U);
  EXPECT_EQ(host.received.back().bytes, Bytes{100});
}

/// What a client is told when it tries to talk to a host, which must hear nothing.
SecureFailure refusal(const SecureDef& host_def, const SecureDef& client_def, const PublicKey& expected) {
  SecureBench bench;
  Machine& host = bench.add(1, host_def);
  Machine& client = bench.add(2, client_def);
  bench.network.set_faults(2, {.delay = 20ms, .jitter = 20ms, .loss_percent = 25, .duplicate_percent = 25});
  const PeerId link = client.secure->connect(host.address(), expected);
  bench.run(5s, [&] { client.send(link, {1}); });
  EXPECT_THAT(host.received, IsEmpty());
  EXPECT_EQ(host.secure->statistics().links, 0U);
  const std::vector<SecureFailure> failures = client.secure->take_failures();
  EXPECT_EQ(failures.size(), 1U);
  EXPECT_EQ(failures.at(0).peer, link);
  return failures.at(0);
}

TEST(Secure, EachRefusalHasItsName) {
  const Key host = Key::from_seed(1);
  const Key client = Key::from_seed(2);
  const auto right = hash_password("right", Password::Cost::least);
  const auto wrong = hash_password("wrong", Password::Cost::least);
  const auto told = [&](const SecureDef& host_def, const SecureDef& client_def) {
    return explain(refusal(host_def, client_def, host.public_key()), {"localhost", 7});
  };
  EXPECT_EQ(told({host, right}, {client, wrong}), "localhost:7: refused: the password is wrong");
  EXPECT_THAT(told({host, right}, {client}), HasSubstr("needs a password"));
  EXPECT_THAT(told({host}, {client, right}), HasSubstr("has no password"));
  EXPECT_THAT(told({.key = host, .version = 77}, {client}), HasSubstr("protocol version 77"));
  EXPECT_THAT(told({Key::from_seed(3)}, {client}), HasSubstr("another key"));
}

TEST(Secure, ThePasswordsCostChangesItsHash) {
  EXPECT_FALSE(hash_password(""));
  EXPECT_NE(hash_password("a")->hash, hash_password("a", Password::Cost::least)->hash);
}

/// Numbered payloads for 20 s on a very bad link, and the order in which they arrive.
std::vector<int> arrivals(std::uint64_t seed) {
  SecureBench bench(seed);
  Machine& host = bench.add(1, "sesame");
  Machine& client = bench.add(2, "sesame");
  bench.network.set_faults(2, {.delay = 850ms, .jitter = 300ms, .loss_percent = 25, .duplicate_percent = 25});
  const PeerId link = client.secure->connect(host.address());
  int sent = 0;
  bench.run(20s, [&] {
    client.send(link, {static_cast<std::uint8_t>(sent), static_cast<std::uint8_t>(sent >> 8)});
    ++sent;
  });
  EXPECT_THAT(client.secure->take_failures(), IsEmpty());
  EXPECT_EQ(host.secure->statistics().links, 1U);
  EXPECT_EQ(host.secure->statistics().half_open, 0U);
  std::vector<int> numbers;
  numbers.reserve(host.received.size());
  for (const Datagram& datagram : host.received) {
    numbers.push_back(datagram.bytes.at(0) + 256 * datagram.bytes.at(1));
  }
  return numbers;
}

TEST(Secure, SurvivesTwoSecondRoundTripsAtAQuarterLossAndRepeatsNothing) {
  for (std::uint64_t seed = 1; seed <= 20; ++seed) {
    const std::vector<int> numbers = arrivals(seed);
    // 17 s remain after the handshake and the way there, and 80% of what is sent arrives at least once.
    EXPECT_GT(numbers.size(), 1250U) << "seed " << seed;
    EXPECT_EQ(std::set(numbers.begin(), numbers.end()).size(), numbers.size()) << "seed " << seed;
  }
}

TEST(Secure, ASeedRepeatsExactly) { EXPECT_EQ(arrivals(1), arrivals(1)); }

TEST(Secure, BothSidesMayConnectAtOnce) {
  SecureBench bench;
  Machine& left = bench.add(1);
  Machine& right = bench.add(2);
  left.send(left.secure->connect(right.address(), right.secure->public_key()), {1});
  right.send(right.secure->connect(left.address(), left.secure->public_key()), {2});
  bench.run(100ms);
  ASSERT_EQ(left.received.size(), 1U);
  ASSERT_EQ(right.received.size(), 1U);
  EXPECT_EQ(left.secure->public_key_of(left.received[0].peer), right.secure->public_key());
  EXPECT_EQ(right.secure->public_key_of(right.received[0].peer), left.secure->public_key());
}

class Linked : public testing::Test {
 protected:
  void SetUp() override {
    talk(100ms);
    first = host->received.at(0).peer;
    host->received.clear();
  }

  void talk(Duration duration) {
    bench.run(duration, [&] { client->send(link, {1}); });
  }

  SecureBench bench;
  Machine* host = &bench.add(1);
  Machine* client = &bench.add(2);
  PeerId link = client->secure->connect(host->address());
  PeerId first{};
};

TEST_F(Linked, AClientThatRestartsOnItsAddressIsANewPeerWithTheSameKey) {
  bench.remove(*client);
  client = &bench.add(2);
  link = client->secure->connect(host->address());
  talk(100ms);
  ASSERT_FALSE(host->received.empty());
  EXPECT_NE(host->received.back().peer, first);
  EXPECT_EQ(host->secure->public_key_of(host->received.back().peer), client->secure->public_key());
}

TEST_F(Linked, AHostThatRestartsIsFoundAgain) {
  bench.remove(*host);
  host = &bench.add(1);
  talk(500ms);
  EXPECT_FALSE(host->received.empty());
}

TEST_F(Linked, AnotherKeyOnTheHostsAddressIsRefused) {
  bench.remove(*host);
  host = &bench.add(1, {Key::from_seed(9)});
  talk(500ms);
  EXPECT_THAT(host->received, IsEmpty());
  EXPECT_EQ(client->secure->take_failures().at(0).cause, Cause::wrong_key);
}

TEST_F(Linked, ALinkComesBackAfterALongOutage) {
  bench.network.set_faults(2, {.loss_percent = 100});
  talk(70s);
  EXPECT_EQ(host->secure->statistics().links, 0U);
  bench.network.set_faults(2, {});
  talk(100ms);
  EXPECT_FALSE(host->received.empty());
}

TEST_F(Linked, AClientWhoseAddressChangesStaysTheSamePeerOnceItHasProvedTheNewOne) {
  client->tap->inner = bench.network.open(3);
  client->tap->connect(host->address());
  talk(SecureBench::step);
  EXPECT_EQ(host->secure->address_of(first).port, 2);
  talk(500ms);
  EXPECT_EQ(host->secure->address_of(first).port, 3);
  EXPECT_EQ(host->received.back().peer, first);
  host->send(first, {2});
  talk(20ms);
  EXPECT_EQ(client->received.size(), 1U);
}

TEST_F(Linked, ADroppedPeerThatGoesOnSendingIsANewOne) {
  host->secure->drop(first);
  EXPECT_FALSE(host->secure->public_key_of(first));
  talk(500ms);
  ASSERT_FALSE(host->received.empty());
  EXPECT_NE(host->received.front().peer, first);
}

TEST_F(Linked, AnIdleLinkSendsNothingAndAnUnansweredOneGivesUp) {
  const PeerId dropped = client->secure->connect({"127.0.0.1", 8});
  client->secure->connect({"127.0.0.1", 9});
  client->secure->drop(dropped);
  bench.run(11s);
  client->tap->sent.clear();
  host->tap->sent.clear();
  bench.run(10s);
  EXPECT_THAT(client->tap->sent, IsEmpty());
  EXPECT_THAT(host->tap->sent, IsEmpty());
}

TEST(Secure, AFullMatchConnectsAtOnceAndLeavesNothingBehind) {
  SecureBench bench;
  Machine& host = bench.add(1);
  for (std::uint16_t port = 2; port < 130; ++port) {
    Machine& client = bench.add(port);
    client.send(client.secure->connect(host.address()), {1});
  }
  bench.run(30ms);
  EXPECT_EQ(host.received.size(), 128U);
  bench.network.advance(61s);
  bench.run(SecureBench::step);
  EXPECT_EQ(host.secure->statistics().links, 0U);
  EXPECT_EQ(host.secure->statistics().half_open, 0U);
}

TEST(Secure, WorksOverRealSockets) {
  SecureTransport host(open_enet({"127.0.0.1", 0}), {Key::generate()});
  SecureTransport client(open_enet({"127.0.0.1", 0}), {Key::generate()});
  const Datagram datagram{client.connect({"localhost", host.port()}), {1}};
  std::vector<Datagram> arrived;
  for (; arrived.empty() && host.now() < 30s; host.wait(2ms)) {
    client.send({&datagram, 1});
    client.receive();
    arrived = host.receive();
  }
  ASSERT_FALSE(arrived.empty());
  EXPECT_EQ(host.address_of(arrived[0].peer), (Address{"127.0.0.1", client.port()}));
}

}  // namespace
}  // namespace pawl::net
