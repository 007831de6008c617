// Seeking in an hour-long recording of 100 bodies that never stop moving.
#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <string>
#include <vector>

#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "bench/cases.hpp"
#include "pawl/replay/edit.hpp"
#include "pawl/replay/playback.hpp"
#include "pawl/replay/recorder.hpp"

namespace pawl::bench {
namespace {

constexpr int stirred_balls = 100;
constexpr TickNumber ticks_in_a_minute = 3600;
constexpr TickNumber ticks_in_an_hour = 60 * ticks_in_a_minute;
constexpr int seek_pairs = 10;

/// Bouncy balls in a closed pen, which a paddle keeps colliding.
World stirred_pen() {
  World world({.sleep = false});
  for (int axis = 0; axis < 3; ++axis) {
    for (const int side : {-1, 1}) {
      Vector3 position;
      position[axis] = 20 * side;
      world.add({.type = BodyType::immovable, .shape = Box{{20, 20, 20}}, .position = position, .friction = 0});
    }
  }
  world.add({.type = BodyType::kinematic,
             .shape = Box{{17, 1, 0.5_fx}},
             .position = {0, -9.4_fx, 0},
             .angular_velocity = {0, 0.5_fx, 0}});
  for (int ball = 0; ball < stirred_balls; ++ball) {
    const int row = ball / 10;
    world.add({.name = "ball" + std::to_string(ball),
               .shape = Sphere{0.5_fx},
               .position = {1.5_fx * (ball % 10) - 7, ball % 7 - 7, 1.5_fx * row - 7},
               .velocity = {ball % 5 - 2, 0, ball % 3 - 1},
               .restitution = 0.8_fx});
  }
  return world;
}

/// A private folder, which goes with all that is in it.
class ScratchFolder {
 public:
  ScratchFolder() : path_((std::filesystem::temp_directory_path() / "pawl-seek-XXXXXX").string()) {
    if (mkdtemp(path_.data()) == nullptr) {
      throw InputError(path_ + ": cannot make the folder");
    }
  }
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }

  [[nodiscard]] std::string file(const char* name) const { return path_ + "/" + name; }

 private:
  std::string path_;
};

/// 0 where the C library cannot tell.
std::uint64_t heap_bytes() {
#ifdef __GLIBC__
  const auto heap = mallinfo2();
  return heap.uordblks + heap.hblkhd;
#else
  return 0;
#endif
}

void record_pen(const Setup& setup, const std::string& path, TickNumber ticks) {
  Simulation simulation(stirred_pen(), setup.game);
  Recorder recorder(path, simulation);
  while (simulation.tick() < ticks) {
    simulation.step({}, setup.execution);
    recorder.record({}, simulation);
  }
  recorder.finish();
}

/// The dearest ticks to reach are those just before a keyframe. They come in turns from either end.
std::vector<TickNumber> dearest_ticks(const Recording& recording) {
  const RecordingInfo& info = recording.info();
  std::vector<TickNumber> ticks;
  for (TickNumber pair = 0; pair < seek_pairs; ++pair) {
    const TickNumber inset = (info.last_tick - info.first_tick) * pair / (TickNumber{2} * seek_pairs);
    for (const TickNumber tick : {info.last_tick - inset, info.first_tick + inset}) {
      const std::optional<Snapshot> next = recording.keyframe_after(std::min(tick + 1, info.last_tick));
      ticks.push_back(next && next->tick > tick ? next->tick - 1 : info.last_tick);
    }
  }
  return ticks;
}

std::uint64_t moving_items(FramePlayback& frames, TickNumber last) {
  frames.seek(std::max<TickNumber>(last, 1) - 1);
  const Frame before = frames.frame();
  frames.step();
  return static_cast<std::uint64_t>(std::ranges::count_if(frames.frame().items, [&](const Item& item) {
    const Item* earlier = before.find(item.id);
    return !item.name.empty() && earlier != nullptr && earlier->pose != item.pose;
  }));
}

Row measure_seeks(const Setup& setup, const std::string& path) {
  const std::vector<TickNumber> ticks = dearest_ticks(Recording(path));
  Samples exact(clock_for(setup.execution));
  Samples shown(Clock::processor);
  const std::uint64_t heap_before = heap_bytes();
  const Recording recording(path);
  Playback states(recording, setup.game, setup.execution);
  FramePlayback frames(recording);
  std::uint64_t heap = heap_before;
  for (const TickNumber tick : ticks) {
    exact.time([&] { states.seek(tick); });
    shown.time([&] { frames.seek(tick); });
    heap = std::max(heap, heap_bytes());
  }
  const RecordingInfo& info = recording.info();
  Figure memory{"heap_kb"};
  if (heap > heap_before) {
    memory.value = (heap - heap_before) / 1000;
  }
  return {{"ticks", info.last_tick - info.first_tick},
          {"moving_bodies", moving_items(frames, info.last_tick)},
          {"file_kb", std::uint64_t{std::filesystem::file_size(path) / 1000}},
          {"worst_state_ms", exact.worst()},
          {"worst_frame_ms", shown.worst()},
          memory};
}

}  // namespace

Result time_seeking(const Setup& setup) {
  const TickNumber ticks = setup.steps ? *setup.steps : ticks_in_an_hour;
  const ScratchFolder folder;
  const std::string whole = folder.file("whole.replay");
  const std::string end = folder.file("end.replay");
  record_pen(setup, whole, ticks);
  clip(Recording(whole), end, ticks - std::min(ticks, ticks_in_a_minute), ticks, setup.game, setup.execution);
  return {{measure_seeks(setup, end), measure_seeks(setup, whole)}};
}

}  // namespace pawl::bench
