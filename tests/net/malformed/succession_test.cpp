// Peers that say wrong things about who hosts. All in memory, with no links in between.
#include "succession/succession.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <deque>
#include <functional>
#include <limits>

#include "net/garbage.hpp"
#include "secure/secure_transport.hpp"
#include "succession/succession_tuning.hpp"

namespace pawl::net {
namespace {

using namespace std::chrono_literals;

class EmptyTicks final : public TickLog {
 public:
  [[nodiscard]] std::optional<LogExtent> extent() const override { return LogExtent{.end = end}; }
  [[nodiscard]] Tick at(TickNumber /*tick*/) const override { return {}; }
  void append(Tick /*tick*/) override { ++end; }

  TickNumber end = 0;
};

PublicKey key_of(std::size_t peer) { return {{static_cast<std::uint8_t>(peer)}}; }

/// Peer 0 hosts four players. The roster also lists a spectator, and does not list the stranger.
class Council {
 public:
  static constexpr std::size_t size = 5;
  static constexpr std::size_t spectator = 5;
  static constexpr std::size_t stranger = 6;

  Council() {
    std::vector<Neighbour> roster;
    for (std::size_t peer = 0; peer <= spectator; ++peer) {
      roster.push_back({key_of(peer), {"127.0.0.1", static_cast<std::uint16_t>(peer + 1)}, peer != spectator});
    }
    for (std::size_t peer = 0; peer < size; ++peer) {
      logs.at(peer).end = 100 + peer;
      peers.emplace_back(key_of(peer), peer, logs.at(peer)).set_roster(roster);
      if (peer == 0) {
        peers.back().host(now, Epoch{});
      } else {
        peers.back().join(key_of(0));
      }
    }
    run(2s);
  }

  void run(Duration duration, const std::function<void()>& each_step = {}) {
    for (const Time end = now + duration; now < end; now += 20ms) {
      if (each_step) {
        each_step();
      }
      for (std::size_t peer = host_is_dead ? 1 : 0; peer < size; ++peer) {
        peers[peer].update(now);
        peers[peer].take_changes();
        for (const Letter& letter : peers[peer].take_letters()) {
          carry(peer, letter);
        }
      }
    }
  }

  void tell_all(std::size_t from, const Dispatch& dispatch) {
    for (Succession& peer : peers) {
      peer.receive(now, key_of(from), Letter::Way::dial, encode_dispatch(dispatch));
    }
  }

  [[nodiscard]] int living_hosts() const {
    return static_cast<int>(std::count_if(peers.begin() + (host_is_dead ? 1 : 0), peers.end(),
                                          [&](const Succession& peer) { return peer.may_close(now); }));
  }

  Time now{};
  std::array<EmptyTicks, size> logs;
  std::deque<Succession> peers;
  bool host_is_dead = false;
  /// What arrives in place of a letter.
  std::function<std::vector<Bytes>(std::size_t from, const Bytes&)> meddle;

 private:
  void carry(std::size_t from, const Letter& letter) {
    EXPECT_LE(letter.bytes.size(), max_payload_bytes);
    EXPECT_TRUE(decode_dispatch(letter.bytes)) << "peer " << from << " was driven beyond a bound of the format";
    const std::size_t to = letter.to.bytes[0];
    if (to < size && letter.to == key_of(to)) {
      for (const Bytes& bytes : meddle ? meddle(from, letter.bytes) : std::vector<Bytes>{letter.bytes}) {
        peers[to].receive(now, key_of(from), letter.way, bytes);
      }
    }
  }
};

TEST(MalformedSuccession, OneWithoutASeatCanNeitherDeposeAHostNorPreventAnElection) {
  for (const std::size_t outsider : {Council::spectator, Council::stranger}) {
    Council council;
    const auto boast = [&] {
      const Stance stance{.match = council.peers[1].match(),
                          .sent = council.now,
                          .term = 50,
                          .edition = {50, 0},
                          .voters = {{voter_id(key_of(outsider), 0)}}};
      council.tell_all(outsider, Call{.stance = stance, .free = true, .log = LogExtent{.epoch = Epoch{50}}});
    };
    council.run(2s, boast);
    EXPECT_TRUE(council.peers[0].may_close(council.now)) << outsider;
    council.host_is_dead = true;
    // A spectator's log counts, so its boast makes the players wait for a better candidate that never comes.
    const int rounds_lost = outsider == Council::spectator ? tuning::rounds_yielded_when_behind : 0;
    council.run(2s + rounds_lost * tuning::election_round, boast);
    EXPECT_EQ(council.living_hosts(), 1) << outsider;
  }
}

/// Peer 4 alters its own calls.
void alter_calls(Council& council, const std::function<std::vector<Call>(Call)>& alter) {
  council.meddle = [alter](std::size_t from, const Bytes& bytes) {
    const std::optional<Dispatch> dispatch = decode_dispatch(bytes);
    if (from != 4 || !dispatch || !std::holds_alternative<Call>(*dispatch)) {
      return std::vector<Bytes>{bytes};
    }
    std::vector<Bytes> altered;
    for (const Call& call : alter(std::get<Call>(*dispatch))) {
      altered.push_back(encode_dispatch(call));
    }
    return altered;
  };
}

TEST(MalformedSuccession, APlayerCannotUseUpTheTerms) {
  Council council;
  alter_calls(council, [](Call call) {
    call.stance.term = std::numeric_limits<std::int32_t>::max();
    return std::vector{call};
  });
  council.host_is_dead = true;
  council.run(3s);
  EXPECT_EQ(council.living_hosts(), 1);
}

TEST(MalformedSuccession, APlayerThatPosesAsManyRunsHasOneVote) {
  Council council;
  alter_calls(council, [](const Call& call) {
    std::vector<Call> calls(50, call);
    for (std::size_t run = 0; run < calls.size(); ++run) {
      calls[run].stance.run = run;
    }
    return calls;
  });
  council.run(3s, [&] { ASSERT_LE(council.peers[0].electorate().voters.size(), Council::size + 1); });
  alter_calls(council, [](const Call&) { return std::vector<Call>{}; });
  council.run(3s, [&] { ASSERT_TRUE(council.peers[0].may_close(council.now)); });
}

TEST(MalformedSuccession, DamagedDispatchesOfOnePlayerKeepEverybodyWithinBounds) {
  for (std::uint64_t seed = 1; seed <= 60 && !HasFailure(); ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    Random random(seed);
    Council council;
    council.meddle = [&](std::size_t from, const Bytes& bytes) {
      std::vector<Bytes> all;
      for (std::size_t copies = from == 1 + seed % 4 ? 10 : 0; copies > 0; --copies) {
        all.push_back(mutated(random, bytes));
      }
      all.push_back(bytes);
      return all;
    };
    council.run(2s, [&] { ASSERT_TRUE(council.peers[0].may_close(council.now)); });
    council.host_is_dead = true;
    council.run(5s);
    for (const EmptyTicks& log : council.logs) {
      EXPECT_LT(log.end, 10'000U);
    }
  }
}

}  // namespace
}  // namespace pawl::net
