// What the secure links give away, and what they do with damaged, repeated and surplus packets. All in memory.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>

#include "net/garbage.hpp"
#include "net/secure/secure_bench.hpp"
#include "pawl/sim/error.hpp"
#include "secure/handshake.hpp"

namespace pawl::net {
namespace {

using namespace std::chrono_literals;
using testing::IsEmpty;

class Guards : public testing::Test {
 protected:
  /// Sends from a port that has no secure transport.
  void send_raw(const Bytes& bytes) {
    const Datagram datagram{raw->connect(host.address()), bytes};
    raw->send({&datagram, 1});
  }

  static Bytes greeting(std::uint32_t index, const Key& ephemeral) {
    Bytes packet = start_packet(PacketKind::greeting, LinkIndex{index});
    put_raw(packet, greeting_magic);
    put_half_word(packet, protocol_version);
    Handshake handshake(packet);
    put_raw(packet, Tag{});
    handshake.write_greeting(packet, ephemeral);
    packet.resize(greeting_bytes);
    return packet;
  }

  SecureBench bench;
  Machine& host = bench.add(1, "open sesame");
  Machine& client = bench.add(2, "open sesame");
  std::unique_ptr<Transport> raw = bench.network.open(3);
  Random random{1};
};

TEST_F(Guards, NoKeyPasswordOrPayloadCrossesInTheClear) {
  const Bytes payload = random_bytes(random, 16);
  client.send(client.secure->connect(host.address()), payload);
  bench.run(100ms);
  host.send(host.received.at(0).peer, payload);

  const std::string_view password = "open sesame";
  const auto start_of = [](const auto& bytes) { return Bytes(bytes.begin(), bytes.begin() + 8); };
  for (const Bytes& secret :
       {payload, start_of(password), start_of(host.secure->public_key().bytes),
        start_of(client.secure->public_key().bytes), start_of(hash_password(password, Password::Cost::least)->hash)}) {
    for (const Tap* tap : {host.tap, client.tap}) {
      for (const Datagram& datagram : tap->sent) {
        EXPECT_TRUE(std::ranges::search(datagram.bytes, secret).empty());
      }
    }
  }
}

TEST_F(Guards, ARecordedConversationIsWorthNothingASecondTime) {
  const PeerId link = client.secure->connect(host.address());
  client.send(link, {1});
  bench.run(100ms);
  client.secure->drop(link);
  const std::vector<Datagram> recorded = client.tap->sent;
  for (const Duration later : {0s, 70s}) {
    bench.run(later);
    for (const Datagram& datagram : recorded) {
      client.tap->inner->send({&datagram, 1});
      send_raw(datagram.bytes);
      bench.run(20ms);
    }
  }
  EXPECT_EQ(host.received.size(), 1U);
  EXPECT_EQ(host.secure->statistics().links, 0U);
}

TEST_F(Guards, NoAlteredBitIsDelivered) {
  const PeerId link = client.secure->connect(host.address());
  bench.run(100ms);
  host.tap->meddle = [](const std::vector<Datagram>& datagrams) {
    std::vector<Datagram> altered;
    for (const Datagram& datagram : datagrams) {
      for (std::size_t bit = 0; bit < 8 * datagram.bytes.size(); ++bit) {
        altered.emplace_back(datagram).bytes[bit / 8] ^= static_cast<std::uint8_t>(1 << bit % 8);
        altered.emplace_back(datagram).bytes.resize(bit / 8);
      }
    }
    return altered;
  };
  client.send(link, {1, 2, 3});
  bench.run(100ms);
  EXPECT_THAT(host.received, IsEmpty());

  host.tap->meddle = {};
  client.send(link, {4});
  bench.run(20ms);
  EXPECT_EQ(host.received.size(), 1U);
}

TEST_F(Guards, DamagedCopiesOfEveryPacketDeliverNothingAndLeaveTheLinkWorking) {
  const auto add_damaged = [&](const std::vector<Datagram>& datagrams) {
    std::vector<Datagram> all = datagrams;
    for (const Datagram& datagram : datagrams) {
      for (int copy = 0; copy < 20; ++copy) {
        all.push_back({datagram.peer, mutated(random, datagram.bytes)});
        all.emplace_back(datagram).bytes[0] = static_cast<std::uint8_t>(random.below(9));
      }
    }
    return all;
  };
  host.tap->meddle = add_damaged;
  client.tap->meddle = add_damaged;
  for (std::uint8_t round = 1; round <= 30; ++round) {
    client.send(client.secure->connect(host.address()), {round});
    bench.run(100ms);
    ASSERT_EQ(host.received.size(), round);
    EXPECT_EQ(host.received.back().bytes, Bytes{round});
  }
  EXPECT_THAT(client.received, IsEmpty());
}

TEST_F(Guards, AStrangerNeverGetsMoreThanItSent) {
  client.send(client.secure->connect(host.address()), {1});
  bench.run(100ms);
  const std::vector<Datagram> genuine = client.tap->sent;
  std::size_t answers = 0;
  for (int round = 0; round < 2000; ++round) {
    const Bytes& model = genuine[pick(random, genuine.size())].bytes;
    const Bytes packet = round % 8 == 0 ? model : mutated(random, model);
    send_raw(packet);
    bench.run(SecureBench::step);
    std::size_t returned = 0;
    for (const Datagram& answer : raw->receive()) {
      returned += answer.bytes.size();
      ++answers;
    }
    ASSERT_LE(returned, packet.size());
  }
  EXPECT_GT(answers, 100U);
  bench.run(20s);
  EXPECT_THAT(raw->receive(), IsEmpty());
}

TEST_F(Guards, AFloodOfGreetingsCostsLittleAndKeepsNobodyOut) {
  const Key ephemeral = Key::from_seed(9);
  std::uint32_t index = 0;
  const auto flood = [&] {
    for (int count = 0; count < 50; ++count) {
      send_raw(greeting(++index, ephemeral));
    }
  };
  bench.run(500ms, flood);
  client.send(client.secure->connect(host.address()), {1});
  bench.run(200ms, flood);
  EXPECT_EQ(host.received.size(), 1U);
  EXPECT_LE(host.secure->statistics().half_open, 160U + 70U);
  bench.run(17s);
  EXPECT_EQ(host.secure->statistics().half_open, 0U);
}

TEST_F(Guards, OneMachineGetsEightGuessesAndThenOneASecond) {
  Machine& forgetful = bench.add(4, "open barley");
  for (int guess = 0; guess < 50; ++guess) {
    forgetful.secure->connect(host.address());
  }
  bench.run(5500ms);
  EXPECT_EQ(forgetful.secure->take_failures().size(), 8U + 5U);
}

TEST_F(Guards, LinksAreBoundedInBothDirectionsAndTheLongestSilentGoesFirst) {
  const PeerId steady = client.secure->connect(host.address());
  Machine& restless = bench.add(4, "open sesame");
  std::size_t opened = 0;
  const auto step = [&] {
    client.send(steady, {1});
    if (opened++ < tuning::most_links) {
      restless.secure->connect(host.address());
    }
  };
  bench.run(11s, step);
  EXPECT_THROW(restless.secure->connect(host.address()), NetworkError);
  EXPECT_EQ(host.secure->statistics().links, tuning::most_links);
  EXPECT_EQ(host.received.back().peer, host.received.front().peer);
}

}  // namespace
}  // namespace pawl::net
