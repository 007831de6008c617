#include <arpa/inet.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>

#include "net/garbage.hpp"
#include "pawl/net/faulty_network.hpp"
#include "pawl/sim/error.hpp"

namespace pawl::net {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;
using testing::ThrowsMessage;

const Address any_loopback_port{"127.0.0.1", 0};

TEST(Address, ThePortIsOptional) {
  EXPECT_EQ(parse_address("localhost"), (Address{"localhost", default_port}));
  EXPECT_EQ(parse_address("127.0.0.1:65535"), (Address{"127.0.0.1", 65535}));
  EXPECT_EQ(to_string(parse_address("localhost:7")), "localhost:7");
}

TEST(Address, MistakesAreQuoted) {
  for (const std::string text : {"", ":7", "a:", "a:0", "a:65536", "a:-1", "a:7x", "::1", "udp://a"}) {
    EXPECT_THAT([&] { parse_address(text); }, ThrowsMessage<InputError>(HasSubstr('"' + text + '"')));
  }
}

/// Sends until it arrives, as the protocol does.
Datagram deliver(Transport& from, const Datagram& datagram, Transport& to) {
  for (const Time limit = to.now() + 30s; to.now() < limit; to.wait(2ms)) {
    from.receive();
    from.send({&datagram, 1});
    for (const Datagram& arrived : to.receive()) {
      if (arrived.bytes == datagram.bytes) {
        return arrived;
      }
    }
  }
  throw NetworkError("the datagram never arrived");
}

TEST(Enet, CarriesTheLargestDatagramBothWaysAndTellsPeersApart) {
  Random random(1);
  const auto host = open_enet(any_loopback_port);
  const auto first = open_enet(any_loopback_port);
  const auto second = open_enet(any_loopback_port);
  const PeerId host_of_first = first->connect({"localhost", host->port()});
  const PeerId host_of_second = second->connect({"127.0.0.1", host->port()});

  const PeerId first_id = deliver(*first, {host_of_first, random_bytes(random, max_datagram_bytes)}, *host).peer;
  const PeerId second_id = deliver(*second, {host_of_second, {1}}, *host).peer;
  EXPECT_NE(first_id, second_id);
  EXPECT_EQ(host->address_of(first_id), (Address{"127.0.0.1", first->port()}));
  EXPECT_EQ(host->connect(host->address_of(second_id)), second_id);
  EXPECT_EQ(deliver(*host, {first_id, random_bytes(random, max_datagram_bytes)}, *first).peer, host_of_first);
  EXPECT_THAT(second->receive(), testing::IsEmpty());
}

TEST(Enet, EmptyAndOversizedDatagramsAreSkipped) {
  Random random(1);
  const auto host = open_enet(any_loopback_port);
  const auto client = open_enet(any_loopback_port);
  const PeerId peer = client->connect({"127.0.0.1", host->port()});
  deliver(*client, {peer, {1}}, *host);

  const int stray = socket(AF_INET, SOCK_DGRAM, 0);
  ASSERT_GE(stray, 0);
  const sockaddr_in target{AF_INET, htons(host->port()), {htonl(INADDR_LOOPBACK)}, {}};
  for (int round = 0; round < 30; ++round) {
    for (const std::size_t size : {0U, 1U, 12U, 200U, 1400U, 4500U}) {
      const Bytes noise = random_bytes(random, size);
      EXPECT_GE(sendto(stray, noise.data(), size, 0, reinterpret_cast<const sockaddr*>(&target), sizeof target), 0);
    }
    for (const Datagram& datagram : host->receive()) {
      EXPECT_THAT(datagram.bytes.size(), testing::AnyOf(1U, 12U, 200U));
    }
  }
  close(stray);
  EXPECT_NO_THROW(deliver(*client, {peer, {2}}, *host));
}

TEST(Enet, AnIdleWaitSleeps) {
  const auto host = open_enet(any_loopback_port);
  const Time start = host->now();
  host->wait(30ms);
  EXPECT_GE(host->now() - start, 29ms);
}

TEST(Enet, ATakenPortIsNamed) {
  const auto host = open_enet(any_loopback_port);
  const Address taken{"127.0.0.1", host->port()};
  EXPECT_THAT([&] { open_enet(taken); },
              ThrowsMessage<NetworkError>(HasSubstr(to_string(taken) + ": cannot listen: the port is in use")));
}

/// Sends 0, 1, 2 and so on, one each millisecond.
std::vector<int> arrivals(std::uint64_t seed, const Faults& faults) {
  FaultyNetwork network(seed);
  const auto sender = network.open();
  const auto receiver = network.open(7);
  network.set_faults(7, faults);
  const PeerId peer = sender->connect({.port = 7});
  std::vector<int> numbers;
  for (int number = 0; number < 2200; ++number) {
    const Datagram datagram{peer, {static_cast<std::uint8_t>(number), static_cast<std::uint8_t>(number >> 8)}};
    sender->send({&datagram, number < 2000 ? 1U : 0U});
    for (const Datagram& arrived : receiver->receive()) {
      numbers.push_back(arrived.bytes[0] + 256 * arrived.bytes[1]);
      const Duration took = std::chrono::milliseconds(number - numbers.back());
      EXPECT_TRUE(took >= faults.delay && took <= faults.delay + faults.jitter);
    }
    network.advance(1ms);
  }
  return numbers;
}

TEST(FaultyNetwork, CommitsTheFaultsThatItIsGiven) {
  const std::vector<int> delayed = arrivals(1, {.delay = 50ms});
  EXPECT_EQ(delayed.size(), 2000U);
  EXPECT_TRUE(std::ranges::is_sorted(delayed));
  EXPECT_FALSE(std::ranges::is_sorted(arrivals(1, {.delay = 50ms, .jitter = 20ms})));
  EXPECT_NEAR(static_cast<int>(arrivals(1, {.loss_percent = 25}).size()), 1500, 60);
  EXPECT_NEAR(static_cast<int>(arrivals(1, {.duplicate_percent = 25}).size()), 2500, 60);
}

TEST(FaultyNetwork, ASeedRepeatsItsFaults) {
  const Faults faults{10ms, 20ms, 10, 10};
  EXPECT_EQ(arrivals(1, faults), arrivals(1, faults));
  EXPECT_NE(arrivals(1, faults), arrivals(2, faults));
}

}  // namespace
}  // namespace pawl::net
