// Real processes over ENet, on loopback.
#include <algorithm>
#include <array>
#include <csignal>

#include "tools/processes.hpp"

namespace pawl::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

TEST_F(Processes, AllPeersAndRecordingsEndInOneState) {
  Process& server = host({"--bot", "--players", "3", "--ticks", "90", "--strict", "--record", "host.replay"});
  Process& watcher = join({"--spectate"});
  EXPECT_EQ(value_of(watcher.event("joined"), "slot"), "null");
  Process& one = join({"--bot", "--name", "\x1b[31m\"red\"", "--record", "one.replay"});
  Process& two = join({"--bot", "--seed", "2"});

  const std::string end = ending(server);
  EXPECT_THAT(end, testing::StartsWith("90 "));
  for (Process* client : {&watcher, &one, &two}) {
    EXPECT_EQ(ending(*client), end);
  }
  EXPECT_EQ(verified("host.replay"), end);
  EXPECT_EQ(verified("one.replay"), end);
  EXPECT_THAT(server.output(), HasSubstr(R"("name":"\u001b[31m\"red\"")"));
  EXPECT_THAT(run({"info", "host.replay"}), AllOf(HasSubstr(R"(\x1b[31m"red")"), Not(HasSubstr("\x1b"))));
}

TEST_F(Processes, CtrlCTakesAClientOutAndThenEndsTheMatch) {
  Process& server = host({"--players", "2", "--record", "host.replay"});
  Process& leaver = join({"--bot", "--name", "leaver", "--record", "leaver.replay"});
  Process& stayer = join({"--bot"});
  wait_for_tick("leaver.replay", 1);

  leaver.signal(SIGINT);
  const std::string left_at = ending(leaver);
  EXPECT_EQ(value_of(server.event("player_left"), "name"), "leaver");
  server.signal(SIGINT);
  const std::string end = ending(server);
  EXPECT_EQ(ending(stayer), end);
  EXPECT_EQ(server.errors(), "");
  EXPECT_EQ(verified("leaver.replay"), left_at);
  EXPECT_EQ(verified("host.replay"), end);
}

TEST_F(Processes, AServerThatIsStillWaitingEndsOnSigterm) {
  Process& server = host({});
  EXPECT_THAT(refusal({"host", "--headless", "--bind", "127.0.0.1", "--port", port}, 3), HasSubstr(port));
  server.signal(SIGTERM);
  EXPECT_THAT(ending(server), testing::StartsWith("0 "));
}

TEST_F(Processes, ClosingTheTerminalEndsAMatchUnlessUnderNohup) {
  const auto before = std::signal(SIGHUP, SIG_IGN);
  Process& server = host({"--bot", "--record", "host.replay"});
  std::signal(SIGHUP, SIG_DFL);
  Process& client = join({"--bot", "--record", "client.replay"});
  std::signal(SIGHUP, before);
  server.event("started");
  server.signal(SIGHUP);

  client.event("started");
  client.signal(SIGHUP);
  const std::string left_at = ending(client);
  EXPECT_EQ(verified("client.replay"), left_at);
  wait_for_tick("host.replay", std::stoull(left_at) + 60);
}

TEST_F(Processes, APeerThatDivergesGetsAReportAndPlaysOn) {
  Process& server = host({"--bot", "--players", "2"});
  Process& broken = join({"--bot", "--corrupt-at", "20"});
  const std::string desync = broken.event("desync");
  EXPECT_EQ(value_of(desync, "tick"), "20");
  EXPECT_EQ(value_of(desync, "body"), "crate");
  EXPECT_THAT(value_of(desync, "report"), testing::StartsWith(path("data/pawl/desyncs").string()));
  EXPECT_THAT(read(value_of(desync, "report")), HasSubstr(value_of(desync, "field")));
  broken.event("repaired");
  server.signal(SIGTERM);
  EXPECT_EQ(ending(broken), ending(server));
}

TEST_F(Processes, APasswordComesFromTheOptionAFileOrTheEnvironment) {
  write("secret.txt", "\xef\xbb\xbfopen sesame\r\n");
  Process& server = host({"--password-file", "secret.txt", "--players", "2", "--ticks", "5"});
  Process& stranger = join({"--password", "guess"});
  EXPECT_EQ(stranger.status(), 3);
  EXPECT_THAT(stranger.errors(), AllOf(HasSubstr("password"), HasSubstr("127.0.0.1:" + port)));
  Process& one = join({"--password", "open sesame"});
  environment["PAWL_PASSWORD"] = "open sesame";
  Process& two = join({});
  EXPECT_EQ(ending(one), ending(server));
  EXPECT_EQ(ending(two), ending(server));
}

TEST_F(Processes, TheHostPrintsALineThatWorksAndALogWithTimes) {
  Process& server = start({"host", "yard.toml", "--headless", "--bind", "localhost", "--port", "0", "--ticks", "5"});
  const std::string line = server.line_with("  pawl join localhost:");
  Process& guest = peer({"join", line.substr(line.find("localhost"))}, {"--name", "a\nb\x1b"});
  EXPECT_EQ(guest.status(), 0) << guest.errors();
  EXPECT_EQ(server.status(), 0);
  EXPECT_THAT(server.line_with("took seat 0"),
              testing::MatchesRegex(R"(2[0-9-]{9}T[0-9:]{8}Z 'a\\x0ab\\x1b' took seat 0 at tick 0)"));
}

TEST_F(Processes, GuestsTakeSeatsUpToTheLimit) {
  Process& server = host({"--max-players", "3", "--players", "3"});
  Process& family = join({"--bot", "--name", "one", "--guest", "two", "--guest", "three"});
  server.line_with(R"("slot":2,"name":"three")");
  Process& fourth = join({"--bot"});
  EXPECT_EQ(fourth.status(), 3);
  EXPECT_THAT(fourth.errors(), HasSubstr("full"));
  join({"--spectate"}).event("started");
  server.signal(SIGTERM);
  EXPECT_EQ(ending(family), ending(server));
}

TEST_F(Processes, BadOptionsAreRefusedBeforeAnythingListens) {
  const auto refused = [&](const Arguments& more) {
    Process& process = peer({"host", "yard.toml", "--port", "0"}, more);
    EXPECT_EQ(process.status(), 2);
    EXPECT_EQ(process.output(), "");
    return process.errors();
  };
  write("empty.txt", "\n");
  EXPECT_THAT(refused({"--players", "5", "--max-players", "4"}), HasSubstr("--max-players is 4"));
  EXPECT_THAT(refused({"--next", "missing.toml"}), HasSubstr("missing.toml"));
  EXPECT_THAT(refused({"--guest", "two"}), HasSubstr("dedicated"));
  EXPECT_THAT(refused({"--password-file", "missing.txt"}), HasSubstr("missing.txt: cannot read"));
  EXPECT_THAT(refused({"--password-file", "empty.txt"}), HasSubstr("empty.txt:1"));
}

TEST_F(Processes, ASuccessorCarriesOnAndTakesTheHostsCommands) {
  Process& server = host({"--players", "3"});
  const std::array players{&join({"--bot", "--record", "a.replay"}), &join({"--bot"}), &join({"--bot"})};
  wait_for_tick("a.replay", 1);
  server.signal(SIGKILL);
  const auto successor = std::ranges::find_if(
      players, [](Process* player) { return value_of(player->event("host_changed"), "local") == "true"; });
  ASSERT_NE(successor, players.end());
  for (Process* player : players) {
    player->event("host_changed");
  }
  (*successor)->type("say mine now");
  for (Process* player : players) {
    player->event("chat");
  }
  (*successor)->type("quit");
  for (Process* player : players) {
    EXPECT_EQ(ending(*player), ending(**successor));
  }
  EXPECT_EQ(verified("a.replay"), ending(**successor));
}

TEST_F(Processes, TheDemoAgreesAndPrintsACommandThatWorks) {
  Process& demo = start({"demo", "--ticks", "60", "--out", "it's here"});
  ASSERT_EQ(demo.status(), 0) << demo.errors();
  EXPECT_THAT(demo.output(), AllOf(HasSubstr("same hash"), HasSubstr(" host --players"), HasSubstr(" join 127.0.0.1")));
  const std::string last_bot = demo.line_with("bot 3  ");

  Process& replay = start_other({"sh", "-c", demo.line_with("demo.replay")});
  EXPECT_EQ(replay.status(), 0) << replay.errors();
  EXPECT_THAT(replay.output(), HasSubstr(last_bot.substr(last_bot.find("tick 60, hash"))));
}

}  // namespace
}  // namespace pawl::test
