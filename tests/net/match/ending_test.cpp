// Every ending is told plainly, and leaves a whole recording.
#include "net/match/room.hpp"

namespace pawl {
namespace {

using Endings = Room;
using testing::StartsWith;

TEST_F(Endings, AClientLeavesAtOnceAndAHostEndsTheMatchForAll) {
  Machine& first = host({.players = 3});
  Machine& leaver = join({.name = "leaver", .record = folder / "leaver.replay"}, bad_link);
  const Machine& stayer = join({.name = "stayer"}, bad_link);
  run(3s);
  const SeatChange left{SeatChange::Kind::left, leaver.match->seats().at(0), "leaver"};
  leaver.match->leave();
  run(1s);
  EXPECT_TRUE(leaver.match->done());
  EXPECT_EQ(leaver.only<Match::Finished>().reason, Reason::left);
  expect_recording("leaver.replay", leaver.only<Match::Finished>().hash);
  EXPECT_EQ(stayer.all<Match::SeatChanged>().back().change, left);

  leaver.match.reset();
  first.match->leave();
  run(2s);
  ASSERT_TRUE(all_done());
  expect_same_end(Reason::host_stopped);
}

TEST_F(Endings, AHostMayStopBeforeTheStart) {
  Machine& first = host({.players = 3});
  const Machine& client = join({});
  run(1s);
  first.match->leave();
  finish();
  expect_same_end(Reason::host_stopped);
  EXPECT_THAT(client.all<Match::Started>(), IsEmpty());
}

TEST_F(Endings, NoAnswerExplainsTheLikelyCauses) {
  const Machine& early = join({});
  run(9500ms);
  EXPECT_THAT(early.network_error, AllOf(StartsWith("yard:4000: no answer"), HasSubstr("address"),
                                         HasSubstr("firewall"), HasSubstr("forward")));
}

TEST_F(Endings, EachRefusalHasItsOwnMessage) {
  host({.player_limit = 1});
  const Machine& other_rules = join({}, bad_link, PushGame(2));
  const Machine& surplus = join({}, bad_link);
  run(3s);
  EXPECT_THAT(other_rules.network_error, StartsWith("yard:4000: refused: the host has rules version 1"));
  EXPECT_THAT(surplus.network_error, AllOf(StartsWith("yard:4000: "), HasSubstr("full")));
}

TEST_F(Endings, AWrongOrMissingPasswordIsNamed) {
  const Machine& first = host({.players = 2}, {.password = "sesame"});
  const Machine& guesser = join({.password = "barley"});
  const Machine& stranger = join({});
  run(2s);
  EXPECT_THAT(guesser.network_error, AllOf(StartsWith("yard:4000: "), HasSubstr("password")));
  EXPECT_THAT(stranger.network_error, AllOf(StartsWith("yard:4000: "), HasSubstr("password")));
  EXPECT_NE(guesser.network_error, stranger.network_error);
  EXPECT_THAT(first.match->peers(), SizeIs(1));
}

TEST_F(Endings, AKickedKeyStaysOut) {
  const net::Key key = net::Key::from_seed(42);
  Machine& first = host({.players = 2});
  Machine& pest = join({.name = "pest", .key = key, .record = folder / "pest.replay"});
  run(1s);
  EXPECT_FALSE(pest.match->kick(pest.peer("host").key));
  EXPECT_TRUE(first.match->kick(first.peer("pest").key));
  run(2s);
  const Machine& disguised = join({.name = "angel", .key = key});
  const TickNumber before = first.tick();
  run(2s);
  EXPECT_THAT(pest.network_error, AllOf(StartsWith("yard:4000: "), HasSubstr("kicked")));
  EXPECT_THAT(disguised.network_error, HasSubstr("kicked"));
  EXPECT_THAT(first.match->simulation()->occupants(), SizeIs(1));
  EXPECT_GE(first.tick(), before + 119);
  expect_recording("pest.replay", pest.match->simulation()->hash());
}

TEST_F(Endings, WithNoSuccessorTheMessageSaysWhy) {
  // Players, whether they are behind routers that let nobody in, and how many crash along with the host.
  std::vector<std::string> messages;
  for (const auto& [players, hidden, crashes] : {std::tuple{1U, false, 0U}, {2U, true, 0U}, {4U, false, 2U}}) {
    machines.clear();
    host({.players = players + 1});
    for (std::uint32_t player = 0; player < players; ++player) {
      const Machine& machine = join({.record = folder / ("orphan" + std::to_string(player) + ".replay")});
      network.set_nat(machine.port, hidden ? net::Nat::symmetric : net::Nat::none);
    }
    run(2s);
    for (std::size_t place = 0; place <= crashes; ++place) {
      machines[place].match.reset();
    }
    finish();
    const Machine& orphan = machines.back();
    EXPECT_THAT(orphan.network_error, StartsWith("yard:4000: "));
    EXPECT_THAT(messages, testing::Not(testing::Contains(orphan.network_error)));
    messages.push_back(orphan.network_error);
    expect_recording(("orphan" + std::to_string(players - 1) + ".replay").c_str(), orphan.match->simulation()->hash());
  }
}

TEST_F(Endings, UnusableSettingsAreRefusedBeforeAnythingStarts) {
  EXPECT_THROW(host({.players = max_seats + 1}), InputError);
  EXPECT_THROW(host({.players = 3, .player_limit = 2}), InputError);
  EXPECT_THROW(host({.player_limit = 1}, {.guests = {"second"}}), InputError);
  EXPECT_THROW(join({.name = std::string(max_name_bytes + 1, 'x')}), InputError);
  EXPECT_THROW(join({.guests = {"second"}, .spectate = true}), InputError);
  EXPECT_THROW(join({.record = folder}), InputError);
}

}  // namespace
}  // namespace pawl
