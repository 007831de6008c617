#include "pawl/replay/playback.hpp"
#include "tools/processes.hpp"

namespace pawl::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

using Examples = Program;

TEST_F(Examples, TheFallingBallComesToRestOnItsFloor) {
  Process& example = start_other({PAWL_FALLING_BALL});
  ASSERT_EQ(example.status(), 0) << example.errors();
  EXPECT_THAT(example.output(), testing::MatchesRegex("y = (0\\.999|1\\.000)[0-9]+, hash [0-9a-f]{16}\n"));
}

TEST_F(Examples, TheOwnLoopShowsPosesStatisticsAndEffects) {
  Process& example = start_other({PAWL_OWN_LOOP});
  ASSERT_EQ(example.status(), 0) << example.errors();
  EXPECT_THAT(example.output(), AllOf(HasSubstr("my ball is at"), HasSubstr("round trip"), HasSubstr("hop: confirmed"),
                                      HasSubstr("both peers ended on")));
}

class Sumo : public Processes {
 protected:
  Sumo() { executable = PAWL_SUMO; }
};

TEST_F(Sumo, IsHostedJoinedRecordedAndTested) {
  Process& server = peer({"host", "--port", "0"}, {"--bot", "--players", "2", "--ticks", "60", "--record", "a.replay"});
  port = value_of(server.event("listening"), "port");
  Process& client = join({"--bot"});
  const std::string end = ending(server);
  EXPECT_EQ(ending(client), end);
  EXPECT_EQ(verified("a.replay"), end);
  run({"test", "a.replay", "--update"});
  EXPECT_EQ(value_of(last_event({"test", "a.replay"}), "passed"), "1");
}

TEST_F(Sumo, BotsWinABoutAndPassTheSyncTest) {
  EXPECT_THAT(run({"run", "--bots", "4", "--ticks", "600", "--sync-test"}), HasSubstr("The sync test passed"));
  run({"run", "--bots", "8", "--ticks", "7200", "--record", "bout.replay"});
  const Recording recording(path("bout.replay"));
  FramePlayback frames(recording);
  frames.seek(7200);
  EXPECT_THAT(frames.frame().text, testing::ElementsAre(testing::EndsWith("won the last bout")));
}

}  // namespace
}  // namespace pawl::test
