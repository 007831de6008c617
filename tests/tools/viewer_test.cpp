// The commands that draw, on a real Vulkan device and under Xvfb.
#include <csignal>

#include "tools/screens/desk.hpp"

namespace pawl::test {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

class Pictures : public Program {
 protected:
  Pictures() { write_yard(); }

  void hide_vulkan() { environment["VK_ICD_FILENAMES"] = environment["VK_DRIVER_FILES"] = path("none.json").string(); }
};

TEST_F(Pictures, ComeFromScenesAndRecordingsAndFollowTheTick) {
  run({"render", "yard.toml", "--size", "96x64"});
  EXPECT_THAT(read("yard.png"), StartsWith("\x89PNG"));
  EXPECT_EQ(read("yard.png").substr(16, 8), std::string("\0\0\0\x60\0\0\0\x40", 8));
  const std::string first = read("yard.png");
  EXPECT_THAT(run({"render", "yard.toml", "--size", "32x32"}), HasSubstr("yard-2.png"));
  EXPECT_EQ(read("yard.png"), first);

  run({"run", "yard.toml", "--ticks", "60", "--record", "a.replay"});
  run({"render", "a.replay", "--size", "96x64", "--out", "start.png"});
  run({"render", "a.replay", "--size", "96x64", "--tick", "60", "--out", "end.png"});
  EXPECT_NE(read("start.png"), read("end.png"));
  EXPECT_THAT(refusal({"render", "a.replay", "--tick", "61"}), HasSubstr("0 to 60"));
}

TEST_F(Pictures, TheDemoWritesOneIntoTheDataFolder) {
  EXPECT_EQ(value_of(last_event({"demo", "--ticks", "20"}), "tick"), "20");
  EXPECT_THAT(read("data/pawl/demo.png"), StartsWith("\x89PNG"));
}

TEST_F(Pictures, WithNoDeviceTheDemoSaysSoAndDoesTheRest) {
  hide_vulkan();
  EXPECT_THAT(refusal({"render", "yard.toml"}), HasSubstr("Vulkan"));
  EXPECT_FALSE(std::filesystem::exists(path("yard.png")));
  Process& demo = start({"demo", "--ticks", "20"});
  EXPECT_EQ(demo.status(), 0);
  EXPECT_THAT(demo.errors(), HasSubstr("Vulkan"));
  EXPECT_THAT(demo.output(), HasSubstr("the recording verifies"));
}

TEST_F(Pictures, WithNoDisplayAHostPointsToHeadless) {
  EXPECT_THAT(refusal({"host", "--bind", "127.0.0.1", "--port", "0"}), HasSubstr("--headless"));
}

TEST_F(Desk, AReplayPausesAndSeeks) {
  run({"run", "yard.toml", "--ticks", "600", "--record", "a.replay"});
  Process& replay = open({"replay", "a.replay", "--json"});
  act("key End comma Left");
  replay.signal(SIGINT);
  EXPECT_EQ(replay.status(), 0) << replay.errors();
  EXPECT_EQ(value_of(replay.event("finished"), "tick"), "299");
}

}  // namespace
}  // namespace pawl::test
