// Real processes over ENet, on loopback.
#include <csignal>

#include "tools/program.hpp"

namespace pawl::test {
namespace {

using testing::AllOf;
using testing::EndsWith;
using testing::HasSubstr;
using testing::Not;

class Processes : public Program {
 protected:
  Processes() { write_yard(); }

  Process& peer(Arguments arguments, const Arguments& more) {
    arguments.insert(arguments.end(), {"--headless", "--json", "--bind", "127.0.0.1"});
    arguments.insert(arguments.end(), more.begin(), more.end());
    return start(arguments);
  }
  Process& host(const Arguments& more) {
    Process& process = peer({"host", "yard.toml", "--port", "0"}, more);
    port = value_of(process.event("listening"), "port");
    return process;
  }
  Process& join(const Arguments& more) { return peer({"join", "127.0.0.1:" + port}, more); }

  /// Expects a clean end, and returns the tick and the hash.
  static std::string ending(Process& process) {
    EXPECT_EQ(process.status(), 0) << process.errors();
    const std::string finished = process.event("finished");
    EXPECT_THAT(process.output(), EndsWith(finished + "\n"));
    return value_of(finished, "tick") + " " + value_of(finished, "hash");
  }
  std::string verified(const std::string& recording) {
    Process& process = start({"verify", recording, "--json"});
    EXPECT_EQ(value_of(process.event("finished"), "complete"), "true");
    return ending(process);
  }

  std::string port;
};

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

TEST_F(Processes, APeerThatDivergesSaysWhenAndFails) {
  host({"--ticks", "120"});
  Process& broken = join({"--bot", "--corrupt-at", "20"});
  EXPECT_EQ(value_of(broken.event("desync"), "tick"), "20");
  EXPECT_EQ(broken.status(), 1);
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
