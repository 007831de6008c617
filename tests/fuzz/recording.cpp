// A recording or a snapshot file is read in every way that the commands read it. An input is such a file.
#include <algorithm>

#include "arena/arena.hpp"
#include "format/chunk.hpp"
#include "fuzz/support.hpp"
#include "fuzz/targets.hpp"
#include "pawl/replay/compare.hpp"
#include "pawl/replay/edit.hpp"
#include "pawl/replay/moments.hpp"
#include "pawl/replay/playback.hpp"
#include "pawl/replay/recorder.hpp"
#include "pawl/replay/verify.hpp"
#include "pawl/sim/scene.hpp"
#include "reading/describe.hpp"
#include "sim/sample_worlds.hpp"

namespace pawl::fuzz {
namespace {

/// A sound recording may be as long as it likes.
constexpr TickNumber most_ticks_read = 40;

template <class Work>
bool succeeds(const Work& work) try {
  work();
  return true;
} catch (const InputError&) {
  return false;
} catch (const CheckError&) {
  return false;
}

void show_frames(const Recording& file, TickNumber middle) {
  FramePlayback frames(file);
  for (TickNumber ticks = 0; ticks < most_ticks_read && frames.step(); ++ticks) {
  }
  frames.seek(middle);
  static_cast<void>(frames.markers());
}

void look_up(const Recording& file, TickNumber tick) {
  static_cast<void>(file.stored_hash(tick));
  static_cast<void>(file.keyframe_before(tick));
  static_cast<void>(file.keyframe_after(tick));
}

/// Each of these takes longer than all the quick readers together, so the input's size chooses one at most.
void read_slowly(const Recording& file, const std::filesystem::path& copy, TickNumber middle, std::size_t choice) {
  const arena::Arena game;
  switch (choice % 12) {
    case 0:
      verify(file, game);
      break;
    case 1:
      take_over(file, middle, game);
      break;
    case 2:
      strip_motion(file, copy);
      compare(file, Recording(copy), game);
      break;
    case 3:
      clip(file, copy, middle, file.info().last_tick, game);
      compare(Recording(copy), file, game);
      break;
    default:
      break;
  }
}

bool read_recording(ByteView input) {
  const std::filesystem::path path = scratch_folder() / "input";
  write_whole(path, input);
  if (is_snapshot(path)) {
    return succeeds([&] { read_snapshot(path); });
  }
  std::optional<Recording> file;
  if (!succeeds([&] { file.emplace(path); })) {
    return false;
  }
  const RecordingInfo& info = file->info();
  const TickNumber length = info.last_tick - info.first_tick;
  const TickNumber middle = info.first_tick + std::min(length / 2, most_ticks_read);
  succeeds([&] { list_moments(*file); });
  succeeds([&] { show_frames(*file, middle); });
  succeeds([&] { look_up(*file, middle); });
  succeeds([&] { look_up(*file, info.last_tick); });
  if (length <= most_ticks_read) {
    succeeds([&] { read_slowly(*file, path.parent_path() / "copy", middle, input.size()); });
  }
  return succeeds([&] { describe(*file); });
}

/// A few ticks with a join, chat, a restart and a leave in them.
Bytes record_briefly(World world, bool finished) {
  const std::filesystem::path path = scratch_folder() / "seed";
  Simulation state(std::move(world), arena::Arena());
  Random random(1);
  {
    Recorder recorder(path, state);
    while (state.tick() < 8) {
      Tick tick = busy_tick(state, random);
      if (state.tick() % 6 == 0) {
        tick.changes = {{state.tick() == 0 ? SeatChange::Kind::joined : SeatChange::Kind::left, Seat{0}, "player"}};
      }
      state.step(tick);
      if (state.tick() == 5 && finished) {
        recorder.restart(state, "repair");
        recorder.chat("player", "hello");
      } else {
        recorder.record(tick, state);
      }
    }
    if (finished) {
      recorder.finish();
    }
  }
  return read_whole(path);
}

/// Its first keyframe is large enough for the next to be stored as a difference.
World rough_ground() {
  constexpr std::uint32_t side = 56;
  Random random(1);
  std::vector<Fixed> heights(std::size_t{side} * side);
  std::ranges::generate(heights, [&] { return random.between(-0.2_fx, 0); });
  World world;
  world.add({.type = BodyType::immovable, .shape = HeightField{std::move(heights), side}});
  return world;
}

std::vector<Bytes> recording_seeds() {
  std::vector<Bytes> seeds{record_briefly(testing::jumble(1, 3), true), record_briefly(World(), true),
                           record_briefly(rough_ground(), true)};
  for (const char* name : {"floating_crate.toml", "night_watch.toml", "elevator.toml", "four_bar.mech"}) {
    seeds.push_back(
        record_briefly(load_scene(std::filesystem::path(PAWL_ROOT "/scenes") / name), seeds.size() % 2 == 0));
  }
  for (const char* extension : {".replay", ".snapshot"}) {
    for (const std::filesystem::path& path : project_files("tests/replay/fixtures", extension)) {
      seeds.push_back(read_whole(path));
    }
  }
  return seeds;
}

struct OpenChunk {
  replay::Chunk head{};
  Bytes payload{};
};

/// Throws Malformed.
std::vector<OpenChunk> open_chunks(ByteView file) {
  std::vector<OpenChunk> chunks;
  replay::ByteReader reader(file);
  for (std::uint64_t offset = reader.raw(replay::signature.size()).size(); !reader.empty();) {
    const replay::Chunk head = replay::decode_head(offset, reader.raw(replay::head_bytes));
    const ByteView stored = reader.raw(head.stored_bytes);
    chunks.push_back({head, {stored.begin(), stored.end()}});
    offset = head.end();
  }
  return chunks;
}

void change_payload(OpenChunk& chunk, Random& random, Scramble scramble) {
  Bytes& payload = chunk.payload = replay::decompress_payload(chunk.head, std::move(chunk.payload));
  const std::size_t size = payload.size();
  if (random.chance(0.4_fx)) {
    change_a_number(payload, random);
  } else {
    scramble(payload, random);
  }
  // Sections carry their lengths, so a change of size mostly spoils all that follows.
  if (random.chance(0.5_fx)) {
    payload.resize(size);
  }
  const Bytes sealed = replay::encode_chunk(0, chunk.head.kind, {}, payload);
  chunk.head = replay::decode_head(0, sealed);
  payload.assign(sealed.begin() + replay::head_bytes, sealed.end());
}

void change_chunks(std::vector<OpenChunk>& chunks, Random& random, Scramble scramble) {
  OpenChunk& chunk = one_of(random, chunks);
  const OpenChunk& other = one_of(random, chunks);
  const replay::TickRange ticks = chunk.head.ticks;
  const auto near = [&](std::uint64_t value) {
    return random.chance(0.5_fx) ? value + random.below(7) - 3 : edge_value(random);
  };
  switch (random.below(16)) {
    case 0:
      chunk.head.ticks.first = near(ticks.first) % (TickNumber{1} << 62);
      break;
    case 1:
      chunk.head.ticks.count = static_cast<std::uint32_t>(near(ticks.count));
      break;
    case 2:
      chunk.head.kind = other.head.kind;
      break;
    case 3:
      chunks.insert(chunks.begin() + (&chunk - chunks.data()), OpenChunk(other));
      break;
    case 4:
      chunks.erase(chunks.begin() + (&chunk - chunks.data()));
      break;
    default:
      change_payload(chunk, random, scramble);
      chunk.head.ticks = ticks;
  }
}

void mutate_recording(Bytes& input, Random& random, Scramble scramble) try {
  std::vector<OpenChunk> chunks = open_chunks(input);
  if (chunks.empty() || random.below(64) == 0) {
    scramble(input, random);
    return;
  }
  change_chunks(chunks, random, scramble);
  input.resize(replay::signature.size());
  for (OpenChunk& chunk : chunks) {
    chunk.head.offset = input.size();
    for (const Bytes& part : {replay::encode_head(chunk.head), chunk.payload}) {
      input.insert(input.end(), part.begin(), part.end());
    }
  }
} catch (const replay::Malformed&) {
  scramble(input, random);
}

}  // namespace

const Target recording_target{"recording", read_recording, recording_seeds, mutate_recording};

}  // namespace pawl::fuzz
