#include "format/payloads.hpp"

#include <algorithm>
#include <limits>

namespace pawl::replay {
namespace {

constexpr std::uint32_t max_word = std::numeric_limits<std::uint32_t>::max();
/// For a tick's changes, its intents, and one intent's commands: far above what a match allows.
constexpr std::size_t max_list = 1024;
constexpr std::size_t max_note_text = 1024;

Bytes read_bytes(ByteReader& reader) {
  const ByteView bytes = reader.blob();
  return {bytes.begin(), bytes.end()};
}

void write_intent(ByteWriter& writer, const SeatIntent& seated) {
  writer.word(static_cast<std::uint8_t>(seated.seat), 1);
  writer.number(seated.replaced ? 1 : 0);
  writer.blob(seated.intent.input);
  writer.number(seated.intent.commands.size());
  for (const Bytes& command : seated.intent.commands) {
    writer.blob(command);
  }
}

SeatIntent read_intent(ByteReader& reader) {
  SeatIntent seated;
  seated.seat = static_cast<Seat>(reader.word(1));
  seated.replaced = reader.number_up_to(1) == 1;
  seated.intent.input = read_bytes(reader);
  seated.intent.commands.resize(reader.count(max_list));
  for (Bytes& command : seated.intent.commands) {
    command = read_bytes(reader);
  }
  return seated;
}

}  // namespace

Bytes encode_header(const RecordingInfo& info) {
  ByteWriter writer;
  writer.number(info.format_version);
  writer.number(info.physics_revision);
  writer.text(info.game.name);
  writer.number(info.game.rules_version);
  writer.number(info.tick_rate);
  writer.signed_number(info.date);
  writer.text(info.program_version);
  writer.number(info.stripped ? 1 : 0);
  return writer.take();
}

RecordingInfo decode_header(ByteView payload) {
  ByteReader reader(payload);
  RecordingInfo info;
  info.format_version = reader.number_up_to(max_word);
  if (info.format_version > format_version) {
    return info;
  }
  info.physics_revision = reader.number_up_to(max_word);
  info.game.name = reader.text();
  info.game.rules_version = reader.number_up_to(max_word);
  info.tick_rate = reader.number_up_to(max_word);
  info.date = reader.signed_number();
  info.program_version = reader.text();
  info.stripped = reader.number_up_to(1) == 1;
  if (info.format_version == 0 || info.tick_rate == 0) {
    throw Malformed("the format version or the tick rate is 0");
  }
  return info;
}

Bytes encode_keyframe(const Keyframe& keyframe) {
  ByteWriter writer;
  write_hash(writer, keyframe.hash);
  writer.number(keyframe.base);
  writer.blob(keyframe.snapshot);
  return writer.take();
}

Keyframe decode_keyframe(ByteView payload) {
  ByteReader reader(payload);
  return {.hash = read_hash(reader), .base = reader.number(), .snapshot = reader.blob()};
}

void write_tick(ByteWriter& writer, const Tick& tick) {
  const auto too_many_commands = [](const SeatIntent& seated) { return seated.intent.commands.size() > max_list; };
  if (tick.changes.size() > max_list || tick.intents.size() > max_list ||
      std::ranges::any_of(tick.intents, too_many_commands)) {
    throw InputError("a tick has more than " + std::to_string(max_list) + " seat changes, intents or commands");
  }
  writer.number(tick.paused ? 1 : 0);
  writer.number(tick.changes.size());
  for (const SeatChange& change : tick.changes) {
    writer.number(change.kind == SeatChange::Kind::left ? 1 : 0);
    writer.word(static_cast<std::uint8_t>(change.seat), 1);
    writer.text(change.name);
  }
  writer.number(tick.intents.size());
  for (const SeatIntent& seated : tick.intents) {
    write_intent(writer, seated);
  }
}

Tick read_tick(ByteReader& reader) {
  Tick tick;
  tick.paused = reader.number_up_to(1) == 1;
  tick.changes.resize(reader.count(max_list));
  for (SeatChange& change : tick.changes) {
    change.kind = reader.number_up_to(1) == 1 ? SeatChange::Kind::left : SeatChange::Kind::joined;
    change.seat = static_cast<Seat>(reader.word(1));
    change.name = reader.text();
  }
  tick.intents.resize(reader.count(max_list));
  for (SeatIntent& seated : tick.intents) {
    seated = read_intent(reader);
  }
  return tick;
}

void write_note(ByteWriter& writer, const Note& note) {
  ByteWriter record;
  record.number(static_cast<std::uint8_t>(note.kind));
  record.number(note.tick);
  record.text(std::string_view(note.name).substr(0, max_note_text));
  record.text(std::string_view(note.text).substr(0, max_note_text));
  record.word(static_cast<std::uint8_t>(note.seat), 1);
  record.signed_number(note.score);
  writer.blob(record.bytes());
}

std::optional<Note> read_note(ByteReader& reader) {
  ByteReader record(reader.blob());
  const std::uint64_t kind = record.number();
  if (kind > static_cast<std::uint8_t>(Note::Kind::score)) {
    return std::nullopt;
  }
  // Braces are evaluated in order.
  return Note{.kind = static_cast<Note::Kind>(kind),
              .tick = record.number(),
              .name = record.text().substr(0, max_note_text),
              .text = record.text().substr(0, max_note_text),
              .seat = static_cast<Seat>(record.word(1)),
              .score = static_cast<std::int32_t>(record.signed_number())};
}

void write_hash(ByteWriter& writer, Hash hash) { writer.word(static_cast<std::uint64_t>(hash), 8); }

Hash read_hash(ByteReader& reader) { return Hash{reader.word(8)}; }

}  // namespace pawl::replay
