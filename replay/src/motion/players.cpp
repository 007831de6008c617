#include "motion/players.hpp"

#include "motion/coding.hpp"
#include "motion/sections.hpp"

namespace pawl::replay {
namespace {

constexpr int life_bits = 10;
constexpr std::uint32_t whole_life = 1U << life_bits;
/// Players outlast their chunks, so the bounds on a chunk do not cover their texts.
constexpr std::size_t max_player_text = 4096;

/// 0 for none, and otherwise one more than the steps. Whoever is barely alive stays alive.
std::uint64_t life_number(const std::optional<Fixed>& life) {
  if (!life) {
    return 0;
  }
  const std::int64_t least = *life > 0 ? 1 : 0;
  return 1 + static_cast<std::uint64_t>(std::clamp<std::int64_t>(to_steps(*life, life_bits), least, whole_life));
}

Bytes pack_player(const Player& player) {
  ByteWriter record;
  record.word(static_cast<std::uint8_t>(player.seat), 1);
  record.text(std::string_view(player.name).substr(0, max_player_text));
  record.word(static_cast<std::uint64_t>(player.item), 8);
  record.word(static_cast<std::uint64_t>(player.target), 8);
  record.signed_number(player.score);
  record.number(life_number(player.life));
  record.text(std::string_view(player.status).substr(0, max_player_text));
  return record.take();
}

Player unpack_player(ByteReader record) {
  Player player;
  player.seat = static_cast<Seat>(record.word(1));
  player.name = record.text().substr(0, max_player_text);
  player.item = ItemId{record.word(8)};
  player.target = ItemId{record.word(8)};
  player.score = static_cast<std::int32_t>(record.signed_number());
  if (const std::uint32_t life = record.number_up_to(whole_life + 1); life != 0) {
    player.life = from_steps(life - 1, life_bits);
  }
  player.status = record.text().substr(0, max_player_text);
  return player;
}

}  // namespace

void PlayerTrack::write(ByteWriter& writer, const std::vector<Player>& players) {
  std::vector<Bytes> records(players.size());
  std::ranges::transform(players, records.begin(), pack_player);
  const bool changed = records != written_;
  writer.number(changed ? 1 : 0);
  if (!changed) {
    return;
  }
  writer.number(records.size());
  written_.resize(records.size());
  PlaceWriter places(writer);
  ByteWriter news;
  for (std::size_t place = 0; place < records.size(); ++place) {
    if (records[place] != written_[place]) {
      places.add(place);
      news.blob(records[place]);
    }
  }
  places.end();
  writer.raw(news.bytes());
  written_ = std::move(records);
}

void PlayerTrack::read(ByteReader& reader, std::vector<Player>& players) {
  if (has_news(reader)) {
    players.resize(reader.number_up_to(max_lines));
    for (const std::size_t place : read_places(reader, players.size())) {
      players[place] = unpack_player(ByteReader(reader.blob()));
    }
  }
}

}  // namespace pawl::replay
