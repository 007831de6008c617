// Whatever befalls a match, in whatever order, each peer that sees it through has a recording that verifies.
#include "net/match/room.hpp"

namespace pawl {
namespace {

class Mishaps : public Room, public testing::WithParamInterface<int> {};

TEST_P(Mishaps, LeaveRecordingsThatVerify) {
  Random random(static_cast<std::uint64_t>(GetParam()));
  poll_gap = 8ms;
  const TickNumber mishap = 40 + random.below(20);
  const std::uint64_t broken = random.below(5);
  const TickNumber fault = mishap - 20 + random.below(60);
  const auto file_of = [](std::size_t place) { return std::to_string(place) + ".replay"; };
  for (std::size_t place = 0; place < 5; ++place) {
    const PeerDef peer{.record = folder / file_of(place),
                       .corrupt_at = place == broken ? std::optional(fault) : std::nullopt};
    const net::Duration delay = 1ms * static_cast<int>(random.below(100));
    if (place == 0) {
      host({.players = 5, .last_tick = 300}, peer);
    } else {
      join(peer, {.delay = delay, .jitter = 20ms, .loss_percent = 5});
    }
  }
  run_until([&] { return machines.front().tick() >= mishap; });
  const std::uint64_t kind = random.below(3);
  Machine& victim = machines[kind == 2 ? 1 : 0];
  if (kind == 0) {
    victim.match.reset();
  }
  victim.frozen = true;
  run(3s);
  victim.frozen = false;
  finish();

  expect_same_end(Reason::last_tick);
  for (std::size_t place = 0; place < 5; ++place) {
    if (machines[place].match) {
      expect_recording(file_of(place).c_str(), machines[place].only<Match::Finished>().hash);
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Seeds, Mishaps, testing::Range(0, 3));

}  // namespace
}  // namespace pawl
