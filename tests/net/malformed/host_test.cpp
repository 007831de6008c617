// A host that says what no host should. A client may play on or end with an error, but never crashes or hangs.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "net/garbage.hpp"
#include "net/malformed/relay.hpp"
#include "wire/notes.hpp"
#include "wire/snapshot.hpp"

namespace pawl::net {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;

/// Once its host falls silent, no time-out of the client may have been stretched or lost.
void expect_relayed_player_ends(Relay& relay) {
  relay.towards_player = [](const Bytes&) { return std::vector<Bytes>{}; };
  for (int second = 0; second < 60 && !relay.relayed.match.done(); ++second) {
    relay.run(1s);
  }
  EXPECT_TRUE(relay.relayed.match.done());
}

/// Gives the client these bytes as its compressed snapshot, of tick 0.
Relay::Filter serving(const Bytes& compressed) {
  return [compressed](const Bytes& payload) {
    std::optional<Envelope> envelope = decode(payload);
    if (const auto* chunk = envelope ? std::get_if<Chunk>(&envelope->message) : nullptr) {
      return chunk->lane == LaneId::snapshot ? std::vector<Bytes>{} : std::vector<Bytes>{payload};
    }
    return replacing<Welcome>([&](Welcome welcome) {
      welcome.tick = 0;
      welcome.snapshot_bytes = compressed.size();
      std::vector<Message> messages{welcome};
      for (ByteView rest = compressed; !rest.empty();) {
        const ByteView part = rest.first(std::min(rest.size(), chunk_bytes));
        rest = rest.subspan(part.size());
        messages.emplace_back(Chunk{LaneId::snapshot, messages.size() - 1, rest.empty(), {part.begin(), part.end()}});
      }
      return messages;
    })(payload);
  };
}

TEST(MalformedHost, ASoundSnapshotGetsThroughTheRelay) {
  Relay relay(60);
  relay.towards_player = serving(compress_snapshot(tally_yard().save()));
  relay.run(500ms);
  EXPECT_EQ(relay.relayed.error, "");
  EXPECT_NE(relay.relayed.match.simulation(), nullptr);
}

TEST(MalformedHost, AnUnusableSnapshotIsRefusedByName) {
  const Bytes sound = tally_yard().save();
  Simulation later = tally_yard();
  later.step({});
  Bytes cut = compress_snapshot(sound);
  cut.pop_back();
  // A zstd frame that announces a terabyte.
  const Bytes boastful{0x28, 0xb5, 0x2f, 0xfd, 0xe0, 0, 0, 0, 0, 0, 1, 0, 0, 1, 0, 0};
  for (const Bytes& compressed : {Bytes{1}, cut, boastful, compress_snapshot({}), compress_snapshot(later.save()),
                                  compress_snapshot(ByteView(sound).first(sound.size() / 2))}) {
    Relay relay(60);
    relay.towards_player = serving(compressed);
    relay.run(3s);
    EXPECT_THAT(relay.relayed.error, HasSubstr("invalid snapshot"));
  }
}

TEST(MalformedHost, ADamagedSnapshotIsRefusedOrCanBePlayed) {
  const Bytes sound = tally_yard().save();
  int played = 0;
  for (std::uint64_t seed = 1; seed <= 30 && !HasFailure(); ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    Random random(seed);
    Bytes snapshot = sound;
    snapshot[pick(random, snapshot.size())] ^= static_cast<std::uint8_t>(1 + random.below(255));
    Relay relay(30);
    relay.towards_player = serving(compress_snapshot(snapshot));
    relay.run(400ms);
    const bool loaded = relay.relayed.match.simulation() != nullptr;
    EXPECT_TRUE(loaded || !relay.relayed.error.empty());
    played += loaded ? 1 : 0;
  }
  EXPECT_GT(played, 3);
}

TEST(MalformedHost, AnImpossibleTickIsRefusedByName) {
  const std::vector<Piece> pieces{{.part = {.intents = {{.seat = Seat{1}}, {.seat = Seat{1}}}}},
                                  {.part = {.intents = {{.seat = Seat{1}}, {.seat = Seat{0}}}}},
                                  {.part = {.changes = std::vector<SeatChange>(100)}, .last = false}};
  for (const Piece& piece : pieces) {
    Relay relay(60);
    relay.towards_player = replacing<Update>([&](Update update) {
      for (Numbered<SharedPiece>& numbered : update.pieces) {
        numbered.item = SharedPiece(piece);
      }
      return std::vector<Message>{update};
    });
    relay.run(3s);
    EXPECT_THAT(relay.relayed.error, HasSubstr("invalid snapshot or tick"));
  }
}

TEST(MalformedHost, ARosterThatContradictsItselfIsRefused) {
  const RosterEntry entry{.players = {{Seat{1}, "twin"}}};
  RosterEntry other = entry;
  other.key.bytes[0] = 1;
  for (const RosterChange& change : {RosterChange{.peers = {std::size_t{100}}}, RosterChange{.peers = {entry, other}},
                                     RosterChange{.peers = {RosterEntry{}, RosterEntry{}}},
                                     RosterChange{.peers = {RosterEntry{.address = {"a.name"}}}}}) {
    Relay relay(60);
    relay.towards_player = replacing<Chunk>([&](Chunk chunk) {
      chunk.bytes = chunk.lane == LaneId::notes ? encode_note(change) : chunk.bytes;
      return std::vector<Message>{chunk};
    });
    relay.run(3s);
    EXPECT_THAT(relay.relayed.error, HasSubstr("invalid"));
  }
}

TEST(MalformedHost, TheLargestNumbersOverflowNothing) {
  for (const Status& status :
       {Status{Phase::running, 64, max_number, max_number + 1, max_time, max_time},
        Status{Phase::running, 0, max_number, 0, -max_time, {}}, Status{Phase::running, 0, 0, 0, -max_time, {}},
        Status{Phase::between, 0, 0, 1, max_time, {}}}) {
    Relay relay(120);
    relay.run(300ms);
    relay.towards_player = replacing<Update>([&](Update update) {
      update.status = status;
      update.intents = update.hashes = {max_number, Bytes(max_receipt_bytes, 0xff)};
      return std::vector<Message>{update};
    });
    relay.run(500ms);
    expect_relayed_player_ends(relay);
  }
}

TEST(MalformedHost, DamagedCutAndPaddedMessagesNeverCrashOrHangAClient) {
  for (std::uint64_t seed = 1; seed <= 21 && !HasFailure(); ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    Random random(seed);
    Relay relay(120, seed % 4 == 0);
    relay.run(std::chrono::milliseconds(seed % 3 * 150));
    relay.towards_player = [&](const Bytes& payload) {
      std::vector<Bytes> all{payload, payload};
      all[0].resize(pick(random, max_payload_bytes + 1));
      for (std::size_t copies = seed % 7 + 1; copies > 0; --copies) {
        all.push_back(mutated(random, payload));
      }
      std::swap(all[1], all[pick(random, all.size())]);
      return all;
    };
    relay.run(2s);
    expect_relayed_player_ends(relay);
  }
}

}  // namespace
}  // namespace pawl::net
