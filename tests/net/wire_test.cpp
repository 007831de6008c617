#include <gtest/gtest.h>

#include "net/garbage.hpp"
#include "protocol/inbox.hpp"
#include "protocol/outbox.hpp"
#include "wire/messages.hpp"
#include "wire/snapshot.hpp"

namespace pawl::net {
namespace {

using namespace std::chrono_literals;

/// Half of the inputs are like their forerunner, so that every form of coding is used.
Intent random_intent(Random& random, Bytes& input) {
  if (pick(random, 2) == 0) {
    input = random_bytes(random, pick(random, max_input_bytes + 1));
  } else if (!input.empty() && pick(random, 2) == 0) {
    input[pick(random, input.size())] ^= 1;
  }
  Intent intent{.input = input};
  for (std::size_t count = pick(random, 3) == 0 ? pick(random, max_commands + 1) : 0; count > 0; --count) {
    intent.commands.push_back(random_bytes(random, pick(random, max_input_bytes + 1)));
  }
  return intent;
}

Update random_update(Random& random) {
  Update update{.stamp = {5s, 0us, 3ms},
                .status = {Phase::running, 2, random.below(max_number), -17ms, 4s},
                .intents = {random.below(max_number), random_bytes(random, pick(random, max_receipt_bytes + 1))}};
  std::vector<Bytes> inputs(1 + pick(random, 8));
  std::uint64_t number = random.below(1000);
  for (std::size_t count = pick(random, 8); count > 0; --count) {
    Tick tick{.paused = pick(random, 4) == 0};
    if (pick(random, 3) == 0) {
      tick.changes = {{SeatChange::Kind::left, Seat{63}}, {SeatChange::Kind::joined, Seat{63}, "Zo\xc3\xab"}};
    }
    for (std::size_t seat = 0; seat < inputs.size(); ++seat) {
      tick.intents.push_back({static_cast<Seat>(9 * seat), random_intent(random, inputs[seat]), pick(random, 2) == 0});
    }
    for (const SharedPiece& piece : split(tick)) {
      update.pieces.push_back({number += 1 + random.below(3), piece});
    }
  }
  return update;
}

Report random_report(Random& random) {
  Report report{.stamp = {.sent = 9s}, .chunks = {3, {5}}, .pieces = {random.below(max_number)}};
  Bytes input;
  TickNumber tick = random.below(1'000'000);
  for (std::uint64_t number = random.below(20); number < 40; number += 1 + random.below(4)) {
    report.intents.push_back({number, {tick += 1 + random.below(3), random_intent(random, input)}});
    report.hashes.push_back({3 * number, Hash{random.next()}});
  }
  return report;
}

std::vector<Message> every_kind(Random& random) {
  const Build build{.physics = 7, .game = "arena", .rules = 300};
  return {Hello{build, std::string(max_name_bytes, 'n'), true},
          Refusal{build, Refusal::Reason::no_seat},
          Welcome{Seat{63}, 12345, max_tick_rate, 99999},
          Welcome{.snapshot_bytes = 1},
          Chunk{17, random_bytes(random, chunk_bytes)},
          random_report(random),
          random_update(random),
          Goodbye{Goodbye::Reason::diverged, 137}};
}

template <class Item>
void append(std::vector<Item>& all, const std::vector<Item>& more) {
  all.insert(all.end(), more.begin(), more.end());
}

/// Decodes each datagram by itself, and puts the lists together again.
Message through_the_wire(const Message& message) {
  std::optional<Message> whole;
  for (const Bytes& datagram : encode(Epoch{300}, message)) {
    EXPECT_LE(datagram.size(), max_datagram_bytes);
    const Envelope envelope = decode(datagram).value();
    EXPECT_EQ(envelope.epoch, Epoch{300});
    if (!whole) {
      whole = envelope.message;
    } else if (const auto* update = std::get_if<Update>(&envelope.message)) {
      append(std::get<Update>(*whole).pieces, update->pieces);
    } else {
      append(std::get<Report>(*whole).intents, std::get<Report>(envelope.message).intents);
      append(std::get<Report>(*whole).hashes, std::get<Report>(envelope.message).hashes);
    }
  }
  return whole.value();
}

TEST(Wire, EveryMessageComesBackTheSame) {
  for (std::uint64_t seed = 0; seed < 300; ++seed) {
    Random random(seed);
    for (const Message& message : every_kind(random)) {
      ASSERT_TRUE(through_the_wire(message) == message) << "seed " << seed << ", kind " << message.index();
    }
  }
}

TEST(Wire, TheLargestTickFitsBehindTheLongestHeader) {
  Random random(1);
  Tick tick;
  for (std::size_t index = 0; index < max_seats; ++index) {
    const auto seat = static_cast<Seat>(index);
    tick.changes.push_back({SeatChange::Kind::left, seat});
    tick.changes.push_back({SeatChange::Kind::joined, seat, std::string(max_name_bytes, 'x')});
    tick.intents.push_back(
        {seat, {random_bytes(random, max_input_bytes), {max_commands, random_bytes(random, max_input_bytes)}}});
  }
  const Receipt receipt{max_number, Bytes(max_receipt_bytes, 0xff)};
  Update update{{max_time, max_time - 1us, max_time},
                {Phase::stopped, max_seats, max_number, -max_time, max_time},
                receipt,
                receipt};
  std::size_t total = 0;
  for (const SharedPiece& piece : split(tick)) {
    update.pieces.push_back({max_number - 100 + update.pieces.size(), piece});
    total += weight(*piece);
  }
  EXPECT_LE(total, tuning::send_budget);

  const Message received = through_the_wire(update);
  Tick merged;
  for (const auto& [number, piece] : std::get<Update>(received).pieces) {
    ASSERT_TRUE(merge(merged, *piece));
    EXPECT_EQ(piece->last, number == update.pieces.back().number);
  }
  EXPECT_EQ(merged, tick);
  EXPECT_FALSE(merge(merged, *update.pieces.back().item)) << "a seat may not have two intents";
}

TEST(Wire, RepeatedTicksCostTwoBytesForEachSeatThatHoldsStill) {
  const Tick tick{.intents = {{Seat{0}, {Bytes(40, 1)}}, {Seat{1}, {Bytes(40, 2)}}}};
  Update update{.pieces = {{0, split(tick).front()}}};
  const std::size_t one = encode({}, update).front().size();
  update.pieces.push_back({1, split(tick).front()});
  EXPECT_EQ(encode({}, update).front().size() - one, 3U + 2 * 2);
}

TEST(Wire, AHelloOfAnotherVersionStillNamesItsBuild) {
  const Build future{.protocol = protocol_version + 1, .physics = 9, .game = "arena", .rules = 2};
  Bytes datagram = encode({}, Hello{future}).front();
  datagram.resize(datagram.size() + 100, 0xff);
  EXPECT_EQ(std::get<Hello>(decode(datagram).value().message).build, future);
}

TEST(Wire, ValuesBeyondTheirBoundsAreRefused) {
  const auto decodes = [](const Message& message) { return decode(encode({}, message).front()).has_value(); };
  Hello hello;
  hello.name.resize(max_name_bytes + 1);
  EXPECT_FALSE(decodes(hello));
  EXPECT_FALSE(decodes(Welcome{.tick_rate = 0, .snapshot_bytes = 1}));
  EXPECT_FALSE(decodes(Welcome{.snapshot_bytes = max_compressed_bytes + 1}));
  EXPECT_FALSE(decodes(Goodbye{.tick = max_number + 1}));
  Report report;
  Intent& intent = report.intents.emplace_back().item.intent;
  intent.input.resize(max_input_bytes + 1);
  EXPECT_FALSE(decodes(report));
  intent.input.pop_back();
  EXPECT_TRUE(decodes(report));
  intent.commands.resize(max_commands + 1);
  EXPECT_FALSE(decodes(report));
  EXPECT_FALSE(decode({}));
}

TEST(Wire, WhatDecodesFromGarbageIsAValidMessage) {
  int accepted = 0;
  for (std::uint64_t seed = 0; seed < 1500; ++seed) {
    Random random(seed);
    for (const Message& message : every_kind(random)) {
      const Bytes valid = encode({}, message).front();
      for (const Bytes& garbage : {mutated(random, valid), random_bytes(random, pick(random, 40))}) {
        if (const std::optional<Envelope> envelope = decode(garbage)) {
          ++accepted;
          ASSERT_TRUE(through_the_wire(envelope->message) == envelope->message) << "seed " << seed;
        }
      }
    }
  }
  EXPECT_GT(accepted, 1000);
}

TEST(Wire, SnapshotsExpandOnlyIfWholeAndWithinTheLimit) {
  const Bytes snapshot(100'000, 7);
  Bytes compressed = compress_snapshot(snapshot);
  EXPECT_LT(compressed.size(), 100U);
  EXPECT_EQ(expand_snapshot(compressed), snapshot);
  compressed.pop_back();
  EXPECT_FALSE(expand_snapshot(compressed));
  const Bytes claims_a_terabyte{0x28, 0xb5, 0x2f, 0xfd, 0xe0, 0, 0, 0, 0, 0, 1, 0, 0, 1, 0, 0};
  EXPECT_FALSE(expand_snapshot(claims_a_terabyte));
}

std::vector<std::uint64_t> numbers(const std::vector<Numbered<int>>& items) {
  std::vector<std::uint64_t> all;
  all.reserve(items.size());
  for (const Numbered<int>& item : items) {
    all.push_back(item.number);
  }
  return all;
}

TEST(Outbox, RepeatsUnaskedAndThenOnlyWhatIsMissing) {
  using Numbers = std::vector<std::uint64_t>;
  Outbox<int> outbox(1);
  Inbox<int> inbox;
  for (const int item : {10, 11, 12}) {
    outbox.push(item, 1);
  }
  EXPECT_EQ(numbers(outbox.take(0ms, 100ms)), (Numbers{0, 1, 2}));
  outbox.push(13, 1);
  EXPECT_EQ(numbers(outbox.take(10ms, 100ms)), (Numbers{0, 1, 2, 3}));
  EXPECT_EQ(numbers(outbox.take(20ms, 100ms)), (Numbers{3}));
  inbox.add(0, 10);
  inbox.add(2, 12);
  outbox.acknowledge(inbox.receipt());
  EXPECT_EQ(numbers(outbox.take(50ms, 100ms)), Numbers{});
  EXPECT_EQ(numbers(outbox.take(120ms, 100ms)), (Numbers{1, 3}));
  EXPECT_EQ(numbers(outbox.take(130ms, 100ms)), (Numbers{1, 3}));

  EXPECT_EQ(inbox.pop(), 10);
  inbox.add(0, 10);
  EXPECT_EQ(inbox.front(), nullptr);
  inbox.add(1 + tuning::inbox_capacity, 99);
  EXPECT_EQ(inbox.waiting().size(), 1U);
}

}  // namespace
}  // namespace pawl::net
