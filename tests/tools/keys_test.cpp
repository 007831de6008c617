#include <csignal>

#include "peer/stored_key.hpp"
#include "tools/processes.hpp"

namespace pawl::test {
namespace {

using app::StoredKey;
using std::filesystem::perms;
using testing::HasSubstr;

class StoredKeys : public Processes {
 protected:
  [[nodiscard]] StoredKey take(const std::string& player, const std::string& details = "") const {
    return {path("state/pawl/keys"), {player, details}};
  }
  /// Takes a key and lets go of it as a crash would.
  [[nodiscard]] net::PublicKey crash(const std::string& player, const std::string& details = "") const {
    return take(player, details).key().public_key();
  }
};

TEST_F(StoredKeys, AreForTheUserAlone) {
  const StoredKey key = take("blue");
  EXPECT_EQ(status(path("state/pawl/keys")).permissions(), perms::owner_all);
  EXPECT_EQ(status(path("state/pawl/keys/1.key")).permissions(), perms::owner_read | perms::owner_write);
  EXPECT_EQ(read("state/pawl/keys/1.key"), key.key().to_text() + "\n");
}

TEST_F(StoredKeys, EachCommandRegainsItsOwnInAnyOrder) {
  std::vector<net::PublicKey> keys;
  {
    const std::array running{take("blue", "seed 1"), take("blue", "seed 2"), take("red")};
    for (const StoredKey& stored : running) {
      keys.push_back(stored.key().public_key());
    }
  }
  EXPECT_THAT(keys, testing::Not(testing::Contains(crash("green"))));
  EXPECT_EQ(crash("red", "at a new host"), keys[2]);
  EXPECT_EQ(crash("blue", "seed 2"), keys[1]);
  EXPECT_EQ(crash("blue", "seed 1"), keys[0]);
  EXPECT_NE(keys[0], keys[1]);
}

TEST_F(StoredKeys, OneThatWasReleasedOrHasLapsedIsUsedAgain) {
  const net::PublicKey first = crash("blue");
  take("blue").release();
  EXPECT_EQ(crash("red"), first);
  const std::filesystem::path claim = path("state/pawl/keys/1.claim");
  last_write_time(claim, last_write_time(claim) - std::chrono::hours(25));
  EXPECT_EQ(crash("green"), first);
}

TEST_F(StoredKeys, RememberASuccessorForOneAddressUntilReleased) {
  const net::Address first{"127.0.0.1", 1000};
  EXPECT_FALSE(take("blue").successor_of(first));
  take("blue").remember_successor(first, {"127.0.0.1", 2000});
  EXPECT_EQ(to_string(take("blue").successor_of(first).value()), "127.0.0.1:2000");
  EXPECT_FALSE(take("blue").successor_of({"127.0.0.1", 100}));
  take("blue").release();
  EXPECT_FALSE(take("blue").successor_of(first));
}

TEST_F(StoredKeys, TheSameCommandFindsTheSuccessor) {
  Process& server = host({"--players", "2"});
  const std::array<std::string, 2> names{"blue", "red"};
  const std::array players{&join({"--bot", "--name", names[0], "--record", "a.replay"}),
                           &join({"--bot", "--name", names[1]})};
  wait_for_tick("a.replay", 1);
  server.signal(SIGKILL);
  const std::size_t follower = value_of(players[0]->event("host_changed"), "local") == "true" ? 1 : 0;
  players[follower]->event("host_changed");
  players[follower]->signal(SIGKILL);
  Process& back = join({"--bot", "--name", names[follower]});
  EXPECT_EQ(value_of(back.event("joined"), "slot"), value_of(players[follower]->event("joined"), "slot"));
}

TEST_F(StoredKeys, ASilentSuccessorGivesWayToTheTypedAddress) {
  host({"--ticks", "10"});
  const std::unique_ptr<net::Transport> silent = net::open_enet({"127.0.0.1", 0});
  take("player \"bot\"").remember_successor(net::parse_address("127.0.0.1:" + port), {"127.0.0.1", silent->port()});
  Process& player = join({"--bot"});
  EXPECT_THAT(ending(player), testing::StartsWith("10 "));
  EXPECT_THAT(player.errors(), HasSubstr("had taken over the match, does not answer"));
  EXPECT_FALSE(exists(path("state/pawl/keys/1.successor")));
}

TEST_F(StoredKeys, TheSameCommandTwiceGetsTwoSeatsAndAfterACrashItsOwn) {
  host({"--players", "2", "--stand-ins"});
  Process& first = join({"--bot"});
  Process& second = join({"--bot"});
  const std::string slot = value_of(second.event("joined"), "slot");
  EXPECT_NE(value_of(first.event("joined"), "slot"), slot);
  second.event("started");
  second.signal(SIGKILL);
  EXPECT_EQ(value_of(join({"--bot", "--name", "other"}).event("joined"), "slot"), "2");
  EXPECT_EQ(value_of(join({"--bot"}).event("joined"), "slot"), slot);
}

TEST_F(StoredKeys, ADamagedOneIsNamedAndPlayGoesOn) {
  take("blue").release();
  write("state/pawl/keys/1.key", "scribble");
  Process& server = host({"--bot", "--ticks", "3"});
  EXPECT_EQ(server.status(), 0);
  EXPECT_THAT(server.errors(), HasSubstr("1.key"));
  EXPECT_EQ(read("state/pawl/keys/1.key"), "scribble");
}

}  // namespace
}  // namespace pawl::test
