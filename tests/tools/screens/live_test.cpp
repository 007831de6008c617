// The start screen, the lobby and live play.
#include "pawl/replay/playback.hpp"
#include "tools/screens/desk.hpp"

namespace pawl::test {
namespace {

using testing::HasSubstr;

class LiveScreens : public Desk {
 protected:
  Process& serve(const Arguments& more) {
    Arguments arguments{"host", "yard.toml", "--headless", "--bind", "127.0.0.1", "--port", "0", "--json"};
    arguments.insert(arguments.end(), more.begin(), more.end());
    Process& host = start(arguments);
    address = "127.0.0.1:" + value_of(host.event("listening"), "port");
    return host;
  }

  /// Holds W until the recording shows the first player two metres from where they began.
  void walk_in(const std::string& name) {
    act("keydown w");
    wait_for_tick(name, 1);
    wait_until(
        [&] {
          const Recording recording(path(name));
          FramePlayback playback(recording);
          const auto place_at = [&](TickNumber tick) {
            playback.seek(tick);
            const Frame& frame = playback.frame();
            return frame.find(frame.players.at(0).item)->pose.position;
          };
          return length(place_at(1) - place_at(recording.info().last_tick)) > 2;
        },
        "the player to walk");
    act("keyup w");
  }

  /// The name of a file in one of the data folder's folders, once there is one.
  [[nodiscard]] std::string file_in(const std::string& folder) const {
    const std::string inside = "data/pawl/" + folder + "/";
    wait_until([&] { return exists(path(inside)) && !is_empty(path(inside)); }, "a file in " + folder);
    return inside + std::filesystem::directory_iterator(path(inside))->path().filename().string();
  }

  std::string address;
};

TEST_F(LiveScreens, KeysMoveThePlayerUntilTheMenuLeaves) {
  Process& game = open({"play", "yard.toml", "--record", "a.replay", "--json"});
  walk_in("a.replay");
  act("key F12");
  const std::string screenshot = file_in("screenshots");
  act("key F3 Escape Down Down Return");
  EXPECT_EQ(game.status(), 0) << game.errors();
  EXPECT_EQ(value_of(last_event({"verify", "a.replay"}), "hash"), value_of(game.event("finished"), "hash"));
  EXPECT_EQ(read(screenshot).substr(12, 12), std::string("IHDR\0\0\x05\0\0\0\x02\xd0", 12)) << "1280 by 720";
}

TEST_F(LiveScreens, AJoinedPlayersMovementIsInTheHostsRecording) {
  Process& host = serve({"--record", "a.replay"});
  Process& client = open({"join", address, "--bind", "127.0.0.1", "--json"});
  client.event("started");
  walk_in("a.replay");
  host.signal(SIGINT);
  EXPECT_EQ(client.status(), 0) << client.errors();
  EXPECT_EQ(client.event("finished"), host.event("finished"));
}

TEST_F(LiveScreens, TheLobbyChatAndPauseWorkByKeys) {
  Process& host = open({"host", "yard.toml", "--bind", "127.0.0.1", "--port", "0", "--unready", "--json"});
  host.event("waiting");
  act("key Return n o Escape Return p percent s numbersign numbersign x BackSpace Return");
  EXPECT_EQ(value_of(host.event("chat"), "text"), "p%s##");
  EXPECT_THAT(host.output(), testing::Not(HasSubstr(R"("started")")));
  act("key F2");
  host.event("started");
  act("key p");
  host.event("paused");
  act("key p");
  host.event("resumed");
  act("key Return slash q u i t Return");
  EXPECT_EQ(host.status(), 0) << host.errors();
}

TEST_F(LiveScreens, TheStartScreenOutlivesARefusalAndAMatchAndThenShowsTheRecording) {
  Process& host = serve({"--password", "secret"});
  remember("\xef\xbb\xbfname = Zoë Ω Ж\r\nsensitivity = nonsense\r\n");
  Process& program = open({});
  const std::string join_tab = "mousemove 80 243 click 1 ";
  act(join_tab + "mousemove 450 150 click 1 type " + address);
  act("key Tab Tab n o Return");
  program.wait_for_error("password");

  act("mousemove 450 224 click 1 key ctrl+a s e c r e t Return");
  program.line_with("Waiting for 1 more player");
  act("key F2");
  EXPECT_EQ(value_of(host.event("player_joined"), "name"), "Zoë Ω Ж");
  program.line_with("Started");
  act("key Escape Down Down Return");
  host.event("player_left");
  program.line_with("Left at");
  EXPECT_THAT(read("state/pawl/settings.txt"), HasSubstr("address = " + address + "\n"));

  host.signal(SIGINT);
  EXPECT_THAT(run({"info", file_in("recordings")}), HasSubstr("Zoë"));
  const std::string recordings_tab = "mousemove 80 287 click 1 ";
  act(recordings_tab + "mousemove 300 148 click 1");
  act("key Escape Down Down Return");
  program.line_with("Finished at");
  const std::string quit_tab = "mousemove 80 418 click 1";
  act(quit_tab);
  EXPECT_EQ(program.status(), 0) << program.errors();
}

TEST_F(LiveScreens, TheNewcomerPlaysInTheDemo) {
  run({"demo", "--ticks", "30", "--out", "."});
  EXPECT_THAT(run({"info", "demo.replay"}), HasSubstr("'you'"));
  EXPECT_FALSE(std::filesystem::exists(path("demo.png")));
}

}  // namespace
}  // namespace pawl::test
