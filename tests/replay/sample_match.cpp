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
    player.score = static_cast<std::int32_t>(kicks_) * (player.seat == Seat{0} ? 1 : -1);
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

void add_decor(Frame& frame) {
  constexpr std::uint64_t own = std::uint64_t{1} << 63;
  const int tick = static_cast<int>(frame.tick);
  const Fixed time = Fixed(tick) / 60;
  frame.items.push_back({.id = ItemId{own},
                         .look = {.shape = Box{{1 + time, 1, 1}}, .picture = {2, 1, {255, 0, 0, 255, 0, 9, 0, 0}}},
                         .pose = {{time, 9, 0}}});
  frame.lights = {{ItemId{own}, {time, 3, 0}, {255, 200, 100}, tick % 50 < 45 ? 0.7_fx : 0, 8}};
  frame.lights.resize(tick < 42 ? 1 : 2, {.id = ItemId{own + 1}});

  Water& water = frame.waters.emplace_back(Water{.id = ItemId{own},
                                                 .region = {{900'000, -3, 0}, {900'010, 0.1_fx, 10}},
                                                 .frozen = tick >= 80,
                                                 .swells = {{0.2_fx, 1.3_fx, 0.7_fx, 3 * time}}});
  for (int start = std::max(tick / 20 - 2, 0) * 20; start <= tick; start += 20) {
    const Fixed age = Fixed(tick - start) / 60;
    water.ripples.push_back({900'002 + Fixed(start) / 30, 5, 0.3_fx / (1 + age), 2 * age, 0.5_fx + age});
  }
  for (int kind = 0; kind < tick % 7; ++kind) {
    frame.effects.push_back({static_cast<Effect::Kind>(kind), ItemId{own >> kind}, {time, -kind, 0.3_fx}, 2.5_fx});
  }
  if (tick % 7 > 0) {
    frame.effects.back().direction = {0.6_fx, 0, -0.8_fx};
    frame.effects.back().spot = Spot{ItemId{own}, {0.1_fx, 0.2_fx, 0.5_fx}, {0, 0.28_fx, 0.96_fx}};
  }
  frame.daylight = tick % 60 < 30 ? 1 : 0.1_fx;
  frame.zones.resize(tick < 30 ? 1 : 2, {ItemId{own}, Zone::Kind::grass, {{-1, 0, -1}, {1, 0.1_fx, 1}}});
  frame.sight_cones = {{ItemId{own}, {time, 1.6_fx, 0}, {sin(time), 0, cos(time)}, 2, 12}};
  if (tick % 40 < 20) {
    frame.diagram = Bounds{{-1, -2, 0}, {10'000, 0.1_fx, 0}};
  }
}

void expect_same_decor(const Frame& shown, const Frame& frame) {
  ASSERT_TRUE(std::ranges::equal(shown.items, frame.items, {}, &Item::look, &Item::look));
  ASSERT_TRUE(shown.diagram == frame.diagram);
  ASSERT_TRUE(std::ranges::equal(shown.lights, frame.lights, [](const Light& a, const Light& b) {
    const Fixed error = length(a.position - b.position) + abs(a.brightness - b.brightness) + abs(a.range - b.range);
    return a.id == b.id && a.colour == b.colour && error < 0.00003_fx;
  }));
  ASSERT_TRUE(std::ranges::equal(shown.effects, frame.effects, [](const Effect& a, const Effect& b) {
    const Spot here = a.spot.value_or(Spot{});
    const Spot there = b.spot.value_or(Spot{});
    return a.kind == b.kind && a.source == b.source && here.item == there.item &&
           std::max({length(a.position - b.position), abs(a.size - b.size), length(a.direction - b.direction),
                     length(here.point - there.point), length(here.normal - there.normal)}) < 0.001_fx;
  }));
  ASSERT_TRUE(shown.zones == frame.zones);
  ASSERT_EQ(shown.daylight, frame.daylight);
  ASSERT_TRUE(std::ranges::equal(shown.sight_cones, frame.sight_cones, [](const SightCone& a, const SightCone& b) {
    return a.id == b.id && a.angle == b.angle && a.range == b.range &&
           std::max(length(a.eye - b.eye), length(a.direction - b.direction)) < 0.004_fx;
  }));
  ASSERT_TRUE(std::ranges::equal(shown.waters, frame.waters, [](const Water& a, const Water& b) {
    Fixed error;
    for (Fixed x = 900'000; x < 900'010; x += 0.25_fx) {
      error = std::max(error, abs(a.height_at(x, 5) - b.height_at(x, 5)));
    }
    return a.id == b.id && a.region == b.region && a.frozen == b.frozen && error < 0.0001_fx;
  }));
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
