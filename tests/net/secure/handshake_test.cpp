#include "secure/handshake.hpp"

#include <gtest/gtest.h>

#include <string>

#include "secure/gate.hpp"

namespace pawl::net {
namespace {

using namespace std::chrono_literals;

std::string last_tag(ByteView message) {
  std::string text;
  for (const std::uint8_t byte : message.last(tag_bytes)) {
    text += "0123456789abcdef"[byte >> 4];
    text += "0123456789abcdef"[byte & 15];
  }
  return text;
}

// The expected tags were computed from the same keys by Dissononce 0.34.3. Each covers all that came before it.
TEST(Handshake, AgreesWithAnotherImplementationOfNoise) {
  const Bytes prologue{1, 2, 3};
  Secret password;
  password.bytes.fill(7);
  Handshake caller(prologue);
  Handshake callee(prologue);

  Bytes greeting;
  caller.write_greeting(greeting, Key::from_seed(3));
  EXPECT_EQ(last_tag(greeting), "248a1103fb47a0b0b8ce48d339aa47a3");
  ASSERT_TRUE(callee.read_greeting(greeting));

  Bytes reply;
  ASSERT_TRUE(callee.write_reply(reply, Key::from_seed(4), Key::from_seed(2), Bytes{4}));
  EXPECT_EQ(last_tag(reply), "b408887b77e149ce285513895e5a83f2");
  ASSERT_EQ(caller.read_reply(reply), Bytes{4});
  EXPECT_EQ(caller.remote_key(), Key::from_seed(2).public_key());

  Bytes proof;
  ASSERT_TRUE(caller.write_proof(proof, Key::from_seed(1), password, Bytes{5}));
  EXPECT_EQ(last_tag(proof), "3298762b45868c1581d5db13f6b228db");
  ASSERT_TRUE(callee.read_proof_key(proof));
  ASSERT_EQ(callee.read_proof_payload(proof, password), Bytes{5});
  EXPECT_EQ(callee.remote_key(), Key::from_seed(1).public_key());

  const auto second_packet = [](Channel channel) {
    channel.seal(LinkIndex{1}, Bytes{6});
    return channel.seal(LinkIndex{1}, Bytes{6});
  };
  EXPECT_EQ(last_tag(second_packet(caller.split(true))), "1b7cca11d36f3de3dc7743ac1603b644");
  EXPECT_EQ(last_tag(second_packet(callee.split(false))), "d7235d06de65bc9ba5eff42f829e2cae");
}

TEST(ReplayWindow, TakesEachRecentCounterOnceInAnyOrder) {
  ReplayWindow window;
  for (const std::uint64_t counter : {5U, 0U, 4U, 2000U, 2000U - 1023, 1999U}) {
    EXPECT_TRUE(window.is_new(counter)) << counter;
    window.add(counter);
    EXPECT_FALSE(window.is_new(counter)) << counter;
  }
  EXPECT_FALSE(window.is_new(2000 - 1024));
  EXPECT_FALSE(window.is_new(2000));
}

TEST(ReplayWindow, CountsOnPastThirtyTwoBits) {
  constexpr std::uint64_t wrap = std::uint64_t{1} << 32;
  ReplayWindow window;
  EXPECT_EQ(window.widen(7), 7U);
  window.add(wrap - 2);
  EXPECT_EQ(window.widen(1), wrap + 1);
  window.add(wrap + 1);
  EXPECT_EQ(window.widen(0xffffffff), wrap - 1);
}

TEST(Gate, UnderLoadItWantsAFreshCookieFromTheSameAddress) {
  Gate gate;
  const Address sender{"127.0.0.2", 1};
  const Time now = 100s;
  for (int greeting = 0; greeting < tuning::unproven_greetings.burst; ++greeting) {
    ASSERT_EQ(gate.judge_greeting(now, sender, Tag{}), Gate::Verdict::answer);
  }
  EXPECT_EQ(gate.judge_greeting(now, sender, Tag{}), Gate::Verdict::send_cookie);
  EXPECT_EQ(gate.judge_greeting(now, {"127.0.0.2", 2}, gate.cookie(now, sender)), Gate::Verdict::send_cookie);
  EXPECT_EQ(gate.judge_greeting(now, sender, gate.cookie(now - 60s, sender)), Gate::Verdict::send_cookie);
  for (int greeting = 0; greeting < tuning::proven_greetings_per_host.burst; ++greeting) {
    ASSERT_EQ(gate.judge_greeting(now, sender, gate.cookie(now - 30s, sender)), Gate::Verdict::answer);
  }
  EXPECT_EQ(gate.judge_greeting(now, sender, gate.cookie(now, sender)), Gate::Verdict::ignore);
  const Address other{"127.0.0.3", 1};
  EXPECT_EQ(gate.judge_greeting(now, other, gate.cookie(now, other)), Gate::Verdict::answer);
}

}  // namespace
}  // namespace pawl::net
