// An admitted client that says what no client should. The others must not notice.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "net/garbage.hpp"
#include "net/malformed/relay.hpp"
#include "wire/notes.hpp"
#include "wire/snapshot.hpp"

namespace pawl::net {
namespace {

using namespace std::chrono_literals;
using testing::IsEmpty;

Seats odd_seats(const Party& party) {
  return dynamic_cast<const TallyGame&>(party.match.simulation()->game()).odd_seats();
}

/// Rewrites every tick that a client reports.
Relay::Filter rewriting_intents(const std::function<void(Tick&)>& rewrite) {
  return replacing<Report>([rewrite](Report report) {
    for (Numbered<TimedPiece>& intent : report.intents) {
      Piece piece = *intent.item.piece;
      rewrite(piece.part);
      intent.item.piece = SharedPiece(std::move(piece));
    }
    return std::vector<Message>{report};
  });
}

/// Sends these notes, a few with each report, in place of the client's own.
Relay::Filter sending_notes(std::vector<Note> notes, LaneId lane = LaneId::notes) {
  const Relay::Filter drop_own = replacing<Chunk>([](const Chunk&) { return std::vector<Message>{}; });
  const Relay::Filter add =
      replacing<Report>([notes = std::move(notes), lane, sent = std::size_t{0}](const Report& report) mutable {
        std::vector<Message> messages{report};
        for (; sent < notes.size() && messages.size() < 20; ++sent) {
          messages.emplace_back(Chunk{.lane = lane, .number = sent, .bytes = encode_note(notes[sent])});
        }
        return messages;
      });
  return [=](const Bytes& payload) { return drop_own(payload).empty() ? std::vector<Bytes>{} : add(payload); };
}

TEST(MalformedClient, ItsOwnSeatDoesWhatItSends) {
  Relay relay(60);
  relay.towards_host = rewriting_intents([](Tick& tick) { tick.intents.at(0).intent.input = {1}; });
  relay.expect_host_and_honest_player_unharmed();
  EXPECT_EQ(odd_seats(relay.host), Seats(0b100));
}

TEST(MalformedClient, ItCannotPlayOtherSeatsChangeThemOrPauseTicks) {
  const std::vector<std::function<void(Tick&)>> attempts{
      [](Tick& tick) { tick.intents = {{Seat{1}, {{1}, {{1}}}}}; },
      [](Tick& tick) { tick.intents = {{Seat{0}, {{1}}}, {Seat{1}, {{1}}}, tick.intents.at(0), {Seat{3}, {{1}}}}; },
      [](Tick& tick) { tick.changes = {{SeatChange::Kind::left, Seat{1}}, {SeatChange::Kind::joined, Seat{9}, "x"}}; },
      [](Tick& tick) { tick.paused = true; }};
  for (const auto& attempt : attempts) {
    Relay relay(60);
    relay.towards_host = rewriting_intents(attempt);
    relay.expect_host_and_honest_player_unharmed();
    EXPECT_EQ(odd_seats(relay.host), Seats());
    EXPECT_THAT(relay.host.all<Match::PauseChanged>(), IsEmpty());
    for (const Match::SeatChanged& changed : relay.host.all<Match::SeatChanged>()) {
      EXPECT_LE(changed.change.seat, Seat{2});
      EXPECT_TRUE(changed.change.kind == SeatChange::Kind::joined || changed.change.seat == Seat{2});
    }
  }
}

TEST(MalformedClient, ASpectatorCannotPlayOrPause) {
  Relay playing(60, true);
  playing.towards_host = replacing<Report>([number = std::uint64_t{0}](Report report) mutable {
    const Tick tick{.intents = {{Seat{1}, {{1}}}, {Seat{2}, {{1}}}}};
    report.intents = {{number, {number + 5, SharedPiece(Piece{tick})}}};
    ++number;
    return std::vector<Message>{report};
  });
  playing.expect_host_and_honest_player_unharmed();
  EXPECT_EQ(odd_seats(playing.host), Seats());

  for (const bool spectates : {false, true}) {
    Relay pausing(60, spectates);
    pausing.towards_host = sending_notes({Wish{Wish::Kind::pause}});
    pausing.run(500ms);
    EXPECT_EQ(pausing.honest.all<Match::PauseChanged>().empty(), spectates);
  }
}

TEST(MalformedClient, WhatOnlyAHostMaySayIsIgnored) {
  const PublicKey host = Key::from_seed(Relay::host_seed).public_key();
  const PublicKey honest = Key::from_seed(Relay::honest_seed).public_key();
  const PublicKey own = Key::from_seed(Relay::relayed_seed).public_key();
  const std::vector<Note> notes{
      RosterChange{.kicked = {{honest}}, .paused = true}, Verdict{.odd = host, .witness = own, .wants_snapshot = true},
      Verdict{.odd = honest, .witness = own}, Testimony{0, honest, compress_snapshot(Bytes{1})},
      Donation{0, compress_snapshot(Bytes{1})}};
  const Relay::Filter as_host = replacing<Report>([](const Report& report) {
    return std::vector<Message>{report,
                                Welcome{.seats = {Seat{1}}},
                                Refusal{},
                                Update{.status = {.phase = Phase::stopped}},
                                Goodbye{.reason = Goodbye::Reason::stopped},
                                Chunk{.lane = LaneId::snapshot, .bytes = {1}},
                                Forgotten{}};
  });
  for (const Relay::Filter& filter : {sending_notes(notes), sending_notes(notes, LaneId::evidence), as_host}) {
    Relay relay(60);
    relay.towards_host = filter;
    relay.expect_host_and_honest_player_unharmed();
    EXPECT_THAT(relay.host.all<Match::Desync>(), IsEmpty());
    EXPECT_THAT(relay.host.all<Match::PauseChanged>(), IsEmpty());
  }
}

TEST(MalformedClient, ChatBearsItsTrueSenderAndIsRationed) {
  const PublicKey host = Key::from_seed(Relay::host_seed).public_key();
  Relay relay(120);
  relay.towards_host = sending_notes(std::vector<Note>(2000, Chat{host, "host", "hello"}));
  relay.expect_host_and_honest_player_unharmed();
  const std::vector<Match::Chat> lines = relay.honest.all<Match::Chat>();
  EXPECT_THAT(lines.size(), testing::AllOf(testing::Ge(1U), testing::Le(13U)));
  for (const Match::Chat& line : lines) {
    EXPECT_EQ(line.name, "relayed");
    EXPECT_EQ(line.key, Key::from_seed(Relay::relayed_seed).public_key());
  }
}

TEST(MalformedClient, FalseHashesHarmOnlyItself) {
  Relay relay(600);
  relay.towards_host = replacing<Report>([](Report report) {
    for (Numbered<Hash>& hash : report.hashes) {
      hash.item = Hash{1};
    }
    return std::vector<Message>{report};
  });
  relay.expect_host_and_honest_player_unharmed();
  EXPECT_THAT(relay.relayed.error, testing::HasSubstr("desync"));
  EXPECT_LE(relay.host.all<Match::Desync>().size(), 4U);
}

TEST(MalformedClient, ItIsLetInTenTimesASecondAtMost) {
  Relay relay(120);
  std::uint32_t visits = 0;
  relay.towards_player = [&](const Bytes& payload) {
    visits = std::max(visits, decode(payload).value_or(Envelope{}).header.visit);
    return std::vector<Bytes>{};
  };
  relay.towards_host = replacing<Hello>([run = std::uint64_t{0}](Hello hello) mutable {
    std::vector<Message> messages;
    for (int round = 0; round < 50; ++round) {
      messages.emplace_back(Goodbye{net::Run{run}});
      hello.run = net::Run{++run};
      messages.emplace_back(hello);
    }
    return messages;
  });
  relay.run(1s);
  EXPECT_LE(visits, 2U + 10U);
  relay.towards_host = [](const Bytes&) { return std::vector<Bytes>{}; };
  relay.expect_host_and_honest_player_unharmed();
}

TEST(MalformedClient, TheLargestNumbersOverflowNothing) {
  Relay relay(120);
  relay.run(300ms);
  relay.towards_host = replacing<Report>([](const Report& report) {
    const Receipt everything{max_number, Bytes(max_receipt_bytes, 0xff)};
    const SharedPiece piece(Piece{{.intents = {{Seat{2}, {Bytes(max_input_bytes), {max_commands, Bytes(64)}}}}}});
    return std::vector<Message>{Report{.stamp = {max_time, max_time - 1us, max_time},
                                       .step_time = max_time,
                                       .backlog = max_number,
                                       .pieces = everything,
                                       .intents = {{100, {max_number, piece}}, {max_number, {max_number, piece}}},
                                       .hashes = {{max_number, Hash{}}}},
                                ChunkReceipt{LaneId::notes, everything}, Chunk{.number = max_number}, report};
  });
  relay.expect_host_and_honest_player_unharmed();
}

TEST(MalformedClient, DamagedCutAndPaddedMessagesHarmNobodyElse) {
  for (std::uint64_t seed = 1; seed <= 12 && !HasFailure(); ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    Random random(seed);
    Relay relay(120, seed % 4 == 0);
    relay.run(std::chrono::milliseconds(seed % 3 * 150));
    relay.towards_host = [&](const Bytes& payload) {
      std::vector<Bytes> all{payload, payload};
      all[0].resize(pick(random, max_payload_bytes + 1));
      for (std::size_t copies = 1 + pick(random, 8); copies > 0; --copies) {
        all.push_back(mutated(random, payload));
      }
      std::swap(all[1], all[pick(random, all.size())]);
      return all;
    };
    relay.relayed.match.chat("hello");
    relay.run(2s);
    relay.towards_host = {};
    relay.expect_host_and_honest_player_unharmed();
  }
}

}  // namespace
}  // namespace pawl::net
