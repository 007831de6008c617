#include "succession/calls.hpp"

#include <gtest/gtest.h>

#include "council.hpp"
#include "pawl/sim/random.hpp"
#include "secure/secure_transport.hpp"
#include "succession/succession_tuning.hpp"

namespace pawl::net {
namespace {

using namespace std::chrono_literals;

std::vector<Dispatch> largest_dispatches() {
  constexpr Time late = 24h * 365 * 30;
  Stance stance{MatchId{3}, 4, late, 2'000'000'000, {1'999'999'999, 1'000'000'000}};
  for (std::uint64_t id = 0; id < tuning::most_voters; ++id) {
    stance.voters.push_back({VoterId{id}, id % 2 == 0, id % 3 == 0});
  }
  const LogExtent log{Epoch{1'000'000'000}, 1'000'000'000, TickNumber{1} << 39, TickNumber{1} << 40};
  const Neighbour host{.key = {{1, 2, 3}}, .address = {"127.100.100.100", 65535}};
  return {Call{stance, true, false, true, log, Pledge{late, tuning::longest_pledge, false, true}},
          Reply{stance, late, false, true, true, Claim{log.epoch, true, false, true}, host}, LogRequest{log},
          LogPart{log, 2, 3, Bytes(tuning::log_part_bytes, 7)}, Probe{}};
}

TEST(SuccessionDispatches, TheLargestFitAPayloadAndDecodeOnlyWhole) {
  for (const Dispatch& dispatch : largest_dispatches()) {
    Bytes bytes = encode_dispatch(dispatch);
    EXPECT_LE(bytes.size(), max_payload_bytes);
    EXPECT_TRUE(decode_dispatch(bytes) == dispatch);
    for (std::size_t size = 0; size < bytes.size(); ++size) {
      EXPECT_FALSE(decode_dispatch(ByteView(bytes).first(size)));
    }
    bytes.push_back(0);
    EXPECT_FALSE(decode_dispatch(bytes));
  }
}

TEST(SuccessionDispatches, AVoterCannotBeListedTwice) {
  EXPECT_FALSE(decode_dispatch(encode_dispatch(Call{.stance = {.voters = {{VoterId{1}}, {VoterId{1}}}}})));
}

TEST(SuccessionDispatches, FalseAndDamagedNotesFromOnePlayerUnseatNobody) {
  Council council(1, 3);
  Random random(1);
  const PublicKey liar{{3}};
  const Stance boast{council.peers[0].succession->match(), 4, 1h, 9, {9, 0}, {{voter_id(liar, 4)}}};
  for (int attempt = 0; attempt < 300; ++attempt) {
    for (Dispatch& dispatch : largest_dispatches()) {
      if (auto* call = std::get_if<Call>(&dispatch)) {
        call->stance = boast;
      } else if (auto* reply = std::get_if<Reply>(&dispatch)) {
        reply->stance = boast;
      }
      Bytes bytes = encode_dispatch(dispatch);
      bytes[static_cast<std::size_t>(random.below(bytes.size()))] ^= static_cast<std::uint8_t>(random.below(256));
      const std::size_t target = static_cast<std::size_t>(random.below(3));
      const Letter::Way way = dispatch.index() == 0 || dispatch.index() == 3 ? Letter::Way::dial : Letter::Way::back;
      council.peers[target].callers[liar] = PeerId{Council::port(3)};
      council.peers[target].succession->receive(council.network.now(), liar, way, bytes);
    }
    council.run(20ms);
    ASSERT_EQ(council.closers(), std::vector<std::size_t>{0});
    ASSERT_TRUE(council.all_follow(0));
  }
}

}  // namespace
}  // namespace pawl::net
