#include <gtest/gtest.h>

#include "net/garbage.hpp"
#include "protocol/inbox.hpp"
#include "protocol/outbox.hpp"
#include "wire/messages.hpp"
#include "wire/notes.hpp"
#include "wire/records.hpp"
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
                .status = {Phase::running, 2, 9 + random.below(max_number / 2), 9, -17ms, 4s},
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
  Report report{.stamp = {.sent = 9s}, .step_time = 700us, .backlog = 3, .pieces = {random.below(max_number)}};
  Bytes input;
  TickNumber tick = random.below(1'000'000);
  for (std::uint64_t number = random.below(20); number < 40; number += 1 + random.below(4)) {
    report.intents.push_back(
        {number, {tick += random.below(3), split({.intents = {{Seat{5}, random_intent(random, input)}}}).front()}});
    report.hashes.push_back({3 * number, Hash{random.next()}});
  }
  return report;
}

std::vector<Message> every_kind(Random& random) {
  const Build build{.physics = 7, .game = "arena", .rules = 300};
  const Run run{random.next()};
  const Settings settings{max_tick_rate, 2, 8, 600, true, false, true};
  return {
      Hello{build, std::string(max_name_bytes, 'n'), {"a", "b"}, true, false, 80, run, 7, Position{Epoch{3}, 2, 99}},
      Refusal{run, build, Refusal::Reason::no_seat},
      Welcome{run, 7, Welcome::Reason::repair, {Seat{63}, Seat{1}}, 2, settings, 12345, Seats().set(63), 12400, 999},
      Welcome{},
      Chunk{LaneId::evidence, 17, false, random_bytes(random, chunk_bytes)},
      random_report(random),
      random_update(random),
      Goodbye{run, Goodbye::Reason::diverged, 137},
      ChunkReceipt{LaneId::snapshot, {3, {5}}},
      Forgotten{}};
}

RosterEntry entry_of(std::uint8_t number) {
  return {{{number}}, "name", {"10.0.0.1", 7}, 8, {{Seat{number}, "player"}}, Presence::away, false, true};
}

std::vector<Note> every_note() {
  const PublicKey key{{1, 2, 3}};
  return {RosterChange{{std::size_t{4}, entry_of(1)}, std::vector{key}, Seats().set(63), true},
          Standings{{{80ms, 2ms, 3, 4, 100, Lag::cpu}}},
          Chat{key, "name", std::string(max_chat_bytes, 't')},
          Wish{Wish::Kind::resume},
          Verdict{137, key, {}, 3, 1, true, false, true},
          Testimony{137, key, {1, 2}},
          Donation{140, {3}}};
}

template <class Item>
void append(std::vector<Item>& all, const std::vector<Item>& more) {
  all.insert(all.end(), more.begin(), more.end());
}

/// Decodes each datagram by itself, and puts the lists together again.
Message through_the_wire(const Message& message) {
  const Header header{Epoch{300}, 200, 100};
  std::optional<Message> whole;
  for (const Bytes& datagram : encode(header, message)) {
    EXPECT_LE(datagram.size(), max_payload_bytes);
    const Envelope envelope = decode(datagram).value();
    EXPECT_EQ(envelope.header, header);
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
  for (std::uint64_t seed = 0; seed < 100; ++seed) {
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
                {Phase::stopped, max_seats, max_number, max_number, -max_time, max_time},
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
  EXPECT_EQ(decode_tick(encode_tick(tick)), tick);
  EXPECT_FALSE(merge(merged, *update.pieces.back().item)) << "a seat may not have two intents";
}

TEST(Wire, RepeatedTicksCostTwoBytesForEachSeatThatHoldsStill) {
  const Tick tick{.intents = {{Seat{0}, {Bytes(40, 1)}}, {Seat{1}, {Bytes(40, 2)}}}};
  Update update{.pieces = {{0, split(tick).front()}}};
  const std::size_t one = encode({}, update).front().size();
  update.pieces.push_back({1, split(tick).front()});
  EXPECT_EQ(encode({}, update).front().size() - one, 3U + 2 * 2);
}

TEST(Wire, TheLongestHelloIsOneDatagram) {
  Hello hello{.build = {~0U, std::string(max_game_name_bytes, 'g'), ~0U},
              .name = std::string(max_hello_name_bytes - 12 * (max_seats - 1), 'n'),
              .guests = {max_seats - 1, std::string(12, 'n')},
              .port = 65535,
              .attempt = ~0U,
              .position = Position{Epoch{~0U}, ~0U, max_number}};
  EXPECT_TRUE(through_the_wire(hello) == Message(hello));
}

TEST(Wire, NotesComeBackTheSameAndGarbageGivesValidOnes) {
  Random random(1);
  for (const Note& note : every_note()) {
    EXPECT_TRUE(decode_note(encode_note(note)) == note) << "kind " << note.index();
    for (int count = 0; count < 500; ++count) {
      const std::optional<Note> garbage = decode_note(mutated(random, encode_note(note)));
      ASSERT_TRUE(!garbage || decode_note(encode_note(*garbage)) == garbage);
    }
  }
}

TEST(Wire, ARosterChangeCarriesOnlyWhatChangedAndMustFit) {
  const Roster before{.peers = {entry_of(1), entry_of(2), entry_of(3)}, .kicked = {PublicKey{}}};
  Roster after = before;
  after.peers.erase(after.peers.begin());
  after.paused = true;
  EXPECT_LT(encode_note(difference(before, after)).size(), 16U);
  after.peers.front().ready = true;
  EXPECT_EQ(changed(before, difference(before, after)), after);

  EXPECT_FALSE(changed(before, {.peers = {std::size_t{3}}}));
  EXPECT_FALSE(changed(before, {.peers = {std::size_t{0}, std::size_t{0}}}));
  RosterEntry usurper = entry_of(1);
  usurper.key = {{9}};
  EXPECT_FALSE(changed(before, {.peers = {std::size_t{0}, usurper}}));
  usurper.address.host = "example.org";
  EXPECT_FALSE(decode_note(encode_note(RosterChange{.peers = {usurper}})));
}

TEST(Wire, ValuesBeyondTheirBoundsAreRefused) {
  const auto decodes = [](const Message& message) { return decode(encode({}, message).front()).has_value(); };
  Hello hello;
  hello.name.resize(max_name_bytes + 1);
  EXPECT_FALSE(decodes(hello));
  EXPECT_FALSE(decodes(Welcome{.settings = {.tick_rate = 0}}));
  EXPECT_FALSE(decodes(Welcome{.seats = {Seat{1}, Seat{1}}}));
  EXPECT_FALSE(decodes(Welcome{.snapshot_bytes = max_compressed_bytes + 1}));
  EXPECT_FALSE(decodes(Goodbye{.tick = max_number + 1}));
  const auto report = [](const Intent& intent) {
    return Report{.intents = {{0, {0, SharedPiece({.part = {.intents = {{Seat{0}, intent}}}})}}}};
  };
  EXPECT_TRUE(decodes(report({.input = Bytes(max_input_bytes)})));
  EXPECT_FALSE(decodes(report({.input = Bytes(max_input_bytes + 1)})));
  EXPECT_FALSE(decodes(report({.commands = std::vector<Bytes>(max_commands + 1)})));
  EXPECT_FALSE(decode({}));
}

TEST(Wire, WhatDecodesFromGarbageIsAValidMessage) {
  int accepted = 0;
  for (std::uint64_t seed = 0; seed < 500; ++seed) {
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
  EXPECT_GT(accepted, 300);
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
