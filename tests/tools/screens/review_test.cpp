// Replays, differences and reloading in the real window, and films.
#include <algorithm>

#include "pawl/replay/snapshot.hpp"
#include "tools/screens/desk.hpp"

namespace pawl::test {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

class Reviews : public Desk {
 protected:
  /// Ten seconds of the yard, with an explosion in the step that starts at tick 120.
  void record_blast(const std::string& program = PAWL_PROGRAM) {
    write("blast.toml", read("yard.toml") +
                            "\nevent = [{ at = 2, action = 'explode', position = [5, 0, 0], radius = 3, damage = 1 }]");
    ASSERT_EQ(start_other({program, "run", "blast.toml", "--ticks", "600", "--record", "a.replay"}).status(), 0);
  }

  static std::string last_tick_of(Process& window) {
    window.signal(SIGINT);
    EXPECT_EQ(window.status(), 0) << window.errors();
    return value_of(window.event("finished"), "tick");
  }
};

// In a window of 1280 by 720 the bar runs from x = 28 to 1252, at y = 684, under its marks at y = 668.

TEST_F(Reviews, DraggingTheBarScrubsAStrippedRecording) {
  record_blast();
  run({"strip", "a.replay", "--out", "b.replay"});
  Process& replay = open({"replay", "b.replay", "--tick", "0", "--json"});
  act("key F4 F5 F8 mousemove 1150 684 mousedown 1 mousemove 700 500 mousemove 334 400 mouseup 1");
  act("key period period period comma");
  EXPECT_EQ(last_tick_of(replay), "152") << "a quarter of the way, and two steps";
}

TEST_F(Reviews, AMarkLeadsToItsEventUnderAnotherPhysicsRevision) {
  record_blast(PAWL_OTHER_PHYSICS);
  Process& replay = open({"replay", "a.replay", "--tick", "600", "--json"});
  act("key F4 F5 F7 mousemove 278 668 click 1");
  EXPECT_EQ(last_tick_of(replay), "121");
  EXPECT_THAT(replay.errors(), HasSubstr("motion track"));
}

TEST_F(Reviews, ADifferenceOpensAtItsFirstTick) {
  record_blast();
  run({"run", "yard.toml", "--ticks", "600", "--record", "b.replay"});
  Process& diff = start({"diff", "a.replay", "b.replay", "--view", "--screenshot", "ghosts.png", "--json"});
  EXPECT_EQ(diff.status(), 1) << diff.errors();
  EXPECT_EQ(value_of(diff.event("picture"), "tick"), "121");
  EXPECT_THAT(read("ghosts.png"), StartsWith("\x89PNG"));
  EXPECT_THAT(diff.output() + diff.errors(), testing::Not(HasSubstr("Validation")));
}

TEST_F(Reviews, ASavedSceneReloadsAndABrokenOneDoesNot) {
  Process& game = open({"play", "yard.toml", "--save", "end.snapshot", "--json"});
  act("key p F4 F5 F6 F7 F8 F9 mousemove 640 600 click 1");
  write("draft", "[[body]]\nname = 'ball'\nshape = { kind = 'sphere', radius = 1 }\nposition = [5, 5, 0]\n");
  std::filesystem::rename(path("draft"), path("yard.toml"));
  game.event("reloaded");
  write("yard.toml", "\n[[body]]\nshape = 7\n");
  game.wait_for_error("yard.toml:3");
  act("key period period period F12");
  wait_until([&] { return exists(path("data/pawl/screenshots")); }, "a picture after the steps");

  EXPECT_EQ(last_tick_of(game), "4") << "the tick in which the player joins, and three steps";
  const World world = World::load(read_snapshot(path("end.snapshot")).bytes);
  EXPECT_TRUE(world.find("ball"));
  EXPECT_FALSE(world.find("crate"));
}

class Films : public Program {
 protected:
  Films() { write_yard(); }

  static Arguments film(const Arguments& more) {
    Arguments arguments{"render", "yard.toml", "--size", "65x49", "--quality", "low"};
    arguments.insert(arguments.end(), more.begin(), more.end());
    return arguments;
  }

  [[nodiscard]] bool left_a_workshop() const {
    return std::ranges::any_of(std::filesystem::directory_iterator(path("")), [](const auto& entry) {
      return entry.path().filename().string().starts_with(".video");
    });
  }
};

TEST_F(Films, NumberedPicturesAreNamedByTickAndOverwriteNothing) {
  run(film({"--from", "5", "--to", "30", "--every", "10", "--out", "100%d.png"}));
  EXPECT_THAT(read("100%d-000015.png"), StartsWith("\x89PNG"));
  EXPECT_NE(read("100%d-000005.png"), read("100%d-000025.png")) << "the crate falls";
  EXPECT_FALSE(exists(path("100%d-000030.png")));

  EXPECT_THAT(refusal(film({"--from", "3", "--to", "5", "--out", "100%d.png"})),
              HasSubstr("100%d-000005.png: it exists"));
  EXPECT_FALSE(exists(path("100%d-000003.png")));
  EXPECT_THAT(refusal(film({"--every", "2"})), HasSubstr("--to"));
}

TEST_F(Films, AVideoHasItsPicturesAndItsSoundUnderAnyName) {
  if (start_other({"sh", "-c", "command -v ffmpeg && command -v ffprobe"}).status() != 0) {
    GTEST_SKIP() << "ffmpeg is not installed";
  }
  const std::string name = "-http:a b;$(c)%d'.mp4";
  const std::string event = last_event(film({"--to", "59", "--every", "10", "--out=" + name}));
  Process& probe = start_other({"ffprobe", "-v", "error", "-show_entries", "stream=codec_type,width,nb_frames,duration",
                                "-of", "csv=p=0", "file:" + name});
  ASSERT_EQ(probe.status(), 0) << probe.errors();
  EXPECT_THAT(probe.output(), StartsWith("video,66,1.000000,6\n"));
  EXPECT_EQ(probe.output().find("audio,1.0") != std::string::npos, value_of(event, "sound") == "true")
      << probe.output();
  EXPECT_THAT(refusal(film({"--to", "1", "--out=" + name})), HasSubstr("not overwritten"));
  EXPECT_FALSE(left_a_workshop());
}

TEST_F(Films, AnAbsentOrFailingFfmpegIsNamedAndLeavesNothing) {
  std::filesystem::create_directory(path("bin"));
  environment["PATH"] = path("bin").string();
  EXPECT_THAT(refusal(film({"--to", "1", "--out", "a.mp4"})), HasSubstr("install the package ffmpeg"));

  write("bin/ffmpeg", "#!/bin/sh\necho 'No space left' >&2\nexit 1\n");
  permissions(path("bin/ffmpeg"), std::filesystem::perms::owner_all);
  EXPECT_THAT(refusal(film({"--to", "1", "--out", "a.mp4"})), HasSubstr("ffmpeg failed: No space left"));
  EXPECT_FALSE(exists(path("a.mp4")));
  EXPECT_FALSE(left_a_workshop());
}

}  // namespace
}  // namespace pawl::test
