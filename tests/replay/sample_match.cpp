#include "sample_match.hpp"

#include <algorithm>
#include <cstdlib>
#include <fstream>

#include "reading/recording_file.hpp"

namespace pawl::replay {

void BallGame::fields(Fields& field) {
  field("balls", balls_);
  field("kicks", kicks_);
}

void BallGame::join(World& world, Seat seat) {
  const auto place = static_cast<std::uint8_t>(seat);
  balls_.at(place) =
      world.add({.name = "ball", .shape = Sphere{}, .position = {2 * place, 1, 3}, .angular_damping = 1});
}

void BallGame::leave(World& world, Seat seat) { world.remove(balls_.at(static_cast<std::uint8_t>(seat))); }

void BallGame::step(World& world, std::span<const SeatIntent> intents) {
  for (const auto& [seat, intent, replaced] : intents) {
    if (intent.input.size() == 2 && !intent.commands.empty()) {
      const Vector3 velocity{intent.input[0] % 5 - 2, 2, intent.input[1] % 5 - 2};
      world.set_velocity(balls_.at(static_cast<std::uint8_t>(seat)), velocity);
      world.set_angular_velocity(balls_.at(static_cast<std::uint8_t>(seat)), velocity * 3);
      ++kicks_;
    }
  }
}

void BallGame::present(const World& /*world*/, Frame& frame) const {
  for (Player& player : frame.players) {
    player.item = item_of(balls_.at(static_cast<std::uint8_t>(player.seat)));
  }
  frame.text.push_back(std::to_string(kicks_) + " kicks");
}

Simulation sample_start(std::uint32_t tick_rate) {
  World world({.tick_rate = tick_rate});
  world.add({.name = "ground", .type = BodyType::immovable, .shape = Box{{200, 2, 200}}, .position = {0, -1, 0}});
  for (int level = 0; level < 2; ++level) {
    world.add({.name = "crate", .position = {0, 1 + 2 * level, 0}, .material = Material::wood});
  }
  return {std::move(world), BallGame()};
}

Tick sample_tick(TickNumber number) {
  Tick tick{.paused = number >= 70 && number < 75};
  if (number == 0) {
    tick.changes.push_back({.seat = Seat{0}, .name = "first"});
  } else if (number == 20) {
    tick.changes.push_back({.seat = Seat{2}, .name = "Zo\xc3\xab, \"second\""});
  } else if (number == 700) {
    tick.changes.push_back({.kind = SeatChange::Kind::left, .seat = Seat{0}});
  }
  Random random(number);
  for (const Seat seat : {Seat{0}, Seat{2}}) {
    Intent intent{.input = {static_cast<std::uint8_t>(random.next()), static_cast<std::uint8_t>(random.next())}};
    intent.commands.resize(random.below(30) == 0 ? 1 : 0, Bytes{1});
    tick.intents.push_back({.seat = seat, .intent = intent, .replaced = random.below(10) == 0});
  }
  return tick;
}

void play(Simulation& simulation, TickNumber until, Recorder* recorder) {
  while (simulation.tick() < until) {
    const Tick tick = sample_tick(simulation.tick());
    simulation.step(tick);
    if (recorder != nullptr) {
      recorder->record(tick, simulation);
    }
  }
}

Simulation sample_state(TickNumber tick) {
  Simulation simulation = sample_start();
  play(simulation, tick);
  return simulation;
}

RecordingTest::RecordingTest() {
  std::string pattern = testing::TempDir() + "pawl-replay-XXXXXX";
  if (mkdtemp(pattern.data()) == nullptr) {
    throw Error("cannot make " + pattern);
  }
  folder_ = pattern;
  path_ = folder_ / "match.replay";
}

RecordingTest::~RecordingTest() {
  std::error_code ignored;
  std::filesystem::remove_all(folder_, ignored);
}

void RecordingTest::record(TickNumber last, TickNumber first) {
  Simulation simulation = sample_state(first);
  Recorder recorder(path_, simulation);
  play(simulation, last, &recorder);
  recorder.finish();
}

Verified RecordingTest::verify_file() const { return verify(Recording(path_), BallGame()); }

Bytes RecordingTest::read_file() const {
  Bytes bytes(static_cast<std::size_t>(std::filesystem::file_size(path_)));
  std::ifstream(path_, std::ios::binary).read(reinterpret_cast<char*>(bytes.data()), std::ssize(bytes));
  return bytes;
}

void RecordingTest::write_file(ByteView bytes) const {
  // Some file systems wait for the disk when a file is truncated and rewritten.
  std::filesystem::remove(path_);
  std::ofstream(path_, std::ios::binary).write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes));
}

std::vector<Chunk> RecordingTest::heads() const {
  const RecordingFile file(path_);
  std::vector<Chunk> chunks;
  for (auto chunk = file.chunk_at(signature.size()); chunk; chunk = file.chunk_at(chunk->end())) {
    chunks.push_back(*chunk);
  }
  return chunks;
}

std::vector<LooseChunk> RecordingTest::read_chunks() const {
  const RecordingFile file(path_);
  std::vector<LooseChunk> chunks;
  for (const Chunk& chunk : heads()) {
    if (chunk.kind != ChunkKind::index && chunk.kind != ChunkKind::end) {
      chunks.push_back({.kind = chunk.kind, .ticks = chunk.ticks, .payload = file.payload(chunk)});
    }
  }
  return chunks;
}

void RecordingTest::write_chunks(const std::vector<LooseChunk>& chunks) const {
  ByteWriter file;
  file.raw(signature);
  for (const LooseChunk& chunk : chunks) {
    file.raw(encode_chunk(file.bytes().size(), chunk.kind, chunk.ticks, chunk.payload));
  }
  file.raw(encode_chunk(file.bytes().size(), ChunkKind::end, {.first = chunks.back().ticks.last()}, Bytes(8)));
  write_file(file.bytes());
}

LooseChunk& chunk_of(std::vector<LooseChunk>& chunks, ChunkKind kind, TickNumber first) {
  const auto matches = [&](const LooseChunk& chunk) { return chunk.kind == kind && chunk.ticks.first == first; };
  return chunks.at(static_cast<std::size_t>(std::ranges::find_if(chunks, matches) - chunks.begin()));
}

}  // namespace pawl::replay
