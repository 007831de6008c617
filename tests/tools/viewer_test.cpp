// The commands that draw, on a real Vulkan device and under Xvfb.
#include <csignal>

#include "pawl/replay/playback.hpp"
#include "tools/program.hpp"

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

class Windows : public Pictures {
 protected:
  Windows() : server_(start_other({"Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x720x24"})) {
    environment["DISPLAY"] = std::string(":").append(server_.line_with(""));
  }

  /// Given the chance, it removes its socket.
  void TearDown() override {
    server_.signal(SIGTERM);
    server_.status();
  }

  void xdotool(Arguments arguments) {
    arguments.emplace(arguments.begin(), "xdotool");
    EXPECT_EQ(start_other(arguments).status(), 0);
  }
  void focus() { xdotool({"search", "--sync", "--onlyvisible", "--name", "pawl", "windowfocus", "--sync"}); }

  /// Holds W until the recording shows the first player two metres from the origin.
  void walk_in(const std::string& name) {
    focus();
    xdotool({"keydown", "w"});
    wait_for_tick(name, 1);
    wait_until(
        [&] {
          const Recording recording(path(name));
          FramePlayback playback(recording);
          playback.seek(recording.info().last_tick);
          const Frame& frame = playback.frame();
          return length(frame.find(frame.players.at(0).item)->pose.position) > 2;
        },
        "the player to walk");
  }

 private:
  Process& server_;
};

TEST_F(Windows, KeysMoveThePlayer) {
  Process& game = start({"play", "yard.toml", "--record", "a.replay", "--json"});
  walk_in("a.replay");
  game.signal(SIGINT);
  EXPECT_EQ(game.status(), 0) << game.errors();
  EXPECT_EQ(value_of(last_event({"verify", "a.replay"}), "hash"), value_of(game.event("finished"), "hash"));
}

TEST_F(Windows, KeysReachTheHost) {
  Process& host = start(
      {"host", "yard.toml", "--headless", "--bind", "127.0.0.1", "--port", "0", "--record", "a.replay", "--json"});
  Process& client =
      start({"join", "127.0.0.1:" + value_of(host.event("listening"), "port"), "--bind", "127.0.0.1", "--json"});
  walk_in("a.replay");
  host.signal(SIGINT);
  EXPECT_EQ(client.status(), 0) << client.errors();
  EXPECT_EQ(client.event("finished"), host.event("finished"));
}

TEST_F(Windows, TheLobbyChatAndPauseWorkByKeys) {
  Process& host = start({"host", "yard.toml", "--bind", "127.0.0.1", "--port", "0", "--unready", "--json"});
  host.event("waiting");
  focus();
  xdotool({"key", "Return", "n", "o", "Escape", "Return", "p", "o", "p", "x", "BackSpace", "Return"});
  EXPECT_EQ(value_of(host.event("chat"), "text"), "pop");
  EXPECT_THAT(host.output(), testing::Not(HasSubstr("started")));
  xdotool({"key", "F2"});
  host.event("started");
  xdotool({"key", "p"});
  host.event("paused");
  xdotool({"key", "p"});
  host.event("resumed");
  xdotool({"key", "Return", "slash", "q", "u", "i", "t", "Return"});
  EXPECT_EQ(host.status(), 0) << host.errors();
}

TEST_F(Windows, AReplayPausesAndSeeks) {
  run({"run", "yard.toml", "--ticks", "600", "--record", "a.replay"});
  Process& replay = start({"replay", "a.replay", "--json"});
  focus();
  xdotool({"key", "End", "comma", "Left"});
  replay.signal(SIGINT);
  EXPECT_EQ(replay.status(), 0) << replay.errors();
  EXPECT_EQ(value_of(replay.event("finished"), "tick"), "299");
}

TEST_F(Windows, TheNewcomerPlaysInTheDemo) {
  run({"demo", "--ticks", "30", "--out", "."});
  EXPECT_THAT(run({"info", "demo.replay"}), HasSubstr("'you'"));
  EXPECT_FALSE(std::filesystem::exists(path("demo.png")));
}

}  // namespace
}  // namespace pawl::test
