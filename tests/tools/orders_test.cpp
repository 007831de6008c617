// Commands on standard input, and the list of scenes.
#include <fcntl.h>

#include <csignal>
#include <cstdlib>

#include "peer/descriptor.hpp"
#include "tools/processes.hpp"

namespace pawl::test {
namespace {

using testing::HasSubstr;
using testing::Not;

class Orders : public Processes {
 protected:
  static void wait_for_starts(const Process& process, int count) {
    const auto enough = [&] {
      const std::string output = process.output();
      int found = 0;
      for (std::size_t place = 0; (place = output.find(R"("started")", place + 1)) != std::string::npos;) {
        ++found;
      }
      return found >= count;
    };
    wait_until(enough, "another start");
  }
};

TEST_F(Orders, TheLobbyWaitsForReadinessAndCarriesChatAsText) {
  Process& server = host({"--ticks", "5"});
  Process& player = join({"--unready", "--name", "blue"});
  player.event("waiting");
  player.type("say \"hi\"\x1b[2J");
  EXPECT_THAT(server.event("chat"), HasSubstr(R"("text":"\"hi\"\u001b[2J")"));
  server.type("who");
  EXPECT_EQ(value_of(server.line_with(R"("event":"peer","slot":0,"name":"blue")"), "ready"), "false");
  EXPECT_THAT(server.output(), Not(HasSubstr(R"("event":"started")")));
  player.type("/ready");
  EXPECT_EQ(ending(player), ending(server));
}

TEST_F(Orders, APlayerPausesAndTheHostResumes) {
  Process& server = host({});
  Process& player = join({"--bot"});
  player.event("started");
  player.type("pause");
  EXPECT_EQ(value_of(server.event("paused"), "tick"), value_of(player.event("paused"), "tick"));
  server.type("resume");
  player.event("resumed");
  server.type("status");
  EXPECT_EQ(value_of(server.event("status"), "players"), "1");
  server.type("quit");
  EXPECT_EQ(ending(player), ending(server));
}

TEST_F(Orders, AKickedPlayerStaysOutAndOnlyTheHostKicks) {
  Process& server = host({"--players", "2"});
  Process& stayer = join({"--name", "twin", "--seed", "1"});
  Process& pest = join({"--name", "twin", "--seed", "2"});
  pest.event("started");
  pest.type("kick " + value_of(stayer.event("joined"), "slot"));
  pest.wait_for_error("for the host alone");
  server.type("kick twin");
  server.wait_for_error("several peers are called 'twin'");
  server.type("kick " + value_of(pest.event("joined"), "slot"));
  EXPECT_EQ(pest.status(), 3);
  Process& again = join({"--name", "twin", "--seed", "2"});
  EXPECT_EQ(again.status(), 3);
  EXPECT_THAT(again.errors(), HasSubstr("kicked"));
  server.signal(SIGTERM);
  EXPECT_EQ(ending(stayer), ending(server));
}

TEST_F(Orders, AServerPlaysItsListWithTheSamePeers) {
  Process& server = host({"--next", "gallery", "--ticks", "10", "--record", "host.replay"});
  Process& player = join({"--bot"});
  EXPECT_EQ(ending(player), ending(server));
  EXPECT_EQ(verified("host.replay"), "10 " + value_of(player.event("scene_ended"), "hash"));
  EXPECT_EQ(verified("host-2.replay"), ending(server));
}

TEST_F(Orders, RepeatGoesOnUntilSigterm) {
  Process& server = host({"--repeat", "--ticks", "5"});
  Process& player = join({"--bot"});
  wait_for_starts(player, 3);
  server.signal(SIGTERM);
  EXPECT_EQ(server.status(), 0) << server.errors();
  EXPECT_EQ(player.status(), 0) << player.errors();
}

TEST_F(Orders, TheHostCallsARematchAndANamedScene) {
  Process& server = host({"--record", "host.replay"});
  Process& player = join({"--bot"});
  wait_for_starts(player, 1);
  server.type("next missing.toml");
  server.wait_for_error("missing.toml");
  server.type("rematch");
  wait_for_starts(player, 2);
  server.type("next gallery");
  wait_for_starts(player, 3);
  server.type("quit");
  EXPECT_EQ(ending(player), ending(server));
  EXPECT_EQ(verified("host-3.replay"), ending(server));
}

TEST_F(Orders, ARematchStartsAShortLobbyAndLeavesNoEmptyRecording) {
  Process& server = host({"--players", "4", "--ticks", "5", "--record", "host.replay"});
  Process& player = join({"--bot"});
  player.event("waiting");
  server.type("rematch");
  EXPECT_EQ(ending(player), ending(server));
  EXPECT_EQ(verified("host.replay"), ending(server));
  EXPECT_FALSE(std::filesystem::exists(path("host-2.replay")) || std::filesystem::exists(path("host.1.replay")));
}

TEST_F(Orders, ABackgroundJobLeavesTheTerminalAlone) {
  const app::Descriptor terminal(posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC));
  ASSERT_EQ(unlockpt(terminal.number()), 0);
  const std::string typed = "quit\n";
  ASSERT_EQ(::write(terminal.number(), typed.data(), typed.size()), std::ssize(typed));
  // The first job must run to its end, and the second, in the foreground, must still find the line.
  write("jobs.sh", R"(
    exec 3>&2 2>&0
    set -m
    "$1" host yard.toml --headless --json --bot --bind 127.0.0.1 --port 0 --ticks 10 >background.txt 2>&3 &
    wait $! && "$1" host yard.toml --headless --json --bot --bind 127.0.0.1 --port 0 --ticks 1200 2>&3)");
  Process& shell = start_other(
      {"sh", "-c", R"(exec setsid --ctty sh jobs.sh "$0" <>"$1")", PAWL_PROGRAM, ptsname(terminal.number())});
  EXPECT_EQ(shell.status(), 0) << shell.errors();
  EXPECT_THAT(read("background.txt"), HasSubstr(R"("finished","tick":10,)"));
  EXPECT_THAT(shell.output(), Not(HasSubstr(R"("finished","tick":1200,)")));
}

TEST_F(Orders, AnyStandardInputIsHarmless) {
  write("orders.txt", std::string(10'000, 'x') + "\nnonsense\nquit");
  const auto server = [&](const std::string& rest) -> Process& {
    return start_other({"sh", "-c",
                        "exec \"$0\" host yard.toml --headless --json --bot --bind 127.0.0.1 --port 0 " + rest,
                        PAWL_PROGRAM});
  };
  for (const char* input : {"<&-", "</dev/null", "0>/dev/null", "</dev/zero", "<."}) {
    Process& process = server(std::string("--ticks 5 ") + input);
    EXPECT_THAT(ending(process), testing::StartsWith("5 ")) << input;
    EXPECT_EQ(process.errors(), "") << input;
  }
  Process& scripted = server("<orders.txt");
  EXPECT_EQ(scripted.status(), 0);
  EXPECT_THAT(scripted.errors(), testing::MatchesRegex("[^\n]*that is no command[^\n]*\n"));
}

}  // namespace
}  // namespace pawl::test
