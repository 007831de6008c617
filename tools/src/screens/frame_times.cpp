// The `frames` case of `pawl bench`.
#include "bench/bots.hpp"
#include "pawl/render/offscreen.hpp"
#include "screens/screens.hpp"
#include "view/camera_rig.hpp"

namespace pawl::app {
namespace {

constexpr std::uint32_t default_pictures = 20;

/// Each frame of some play, after the bots have spread out.
std::vector<Frame> bots_at_play(const bench::Setup& setup) {
  constexpr std::uint8_t players = 8;
  constexpr TickNumber first_tick = 300;
  Simulation simulation(setup.default_scene(), setup.game);
  bench::Bots bots(setup.game, players);
  std::vector<Frame> frames;
  while (frames.size() <= setup.steps.value_or(default_pictures)) {
    simulation.step(bots.play(simulation), setup.execution);
    if (simulation.tick() >= first_tick) {
      simulation.present(frames.emplace_back());
    }
  }
  return frames;
}

/// The first picture compiles shaders and works out the indirect light, so it is timed apart.
bench::Row time_quality(std::span<const Frame> frames, Quality quality) {
  const PictureSize size;
  Offscreen offscreen({.size = size, .quality = quality});
  render::CameraRig rig;
  rig.follow(Seat{0});
  bench::Samples first(bench::Clock::wall);
  bench::Samples waited(bench::Clock::wall);
  bench::Samples worked(bench::Clock::processor);
  for (std::size_t index = 0; index < frames.size(); ++index) {
    const Camera camera = rig.aim(frames[index], size).camera;
    const auto draw = [&] { offscreen.draw(frames[index], camera, frames.first(index)); };
    if (index == 0) {
      first.time(draw);
    } else {
      waited.time([&] { worked.time(draw); });
    }
  }
  return {{"quality", quality_names.at(static_cast<std::size_t>(quality))},
          {"ms_per_frame", waited.median()},
          {"worst_ms", waited.worst()},
          {"processor_ms", worked.median()},
          {"first_ms", first.last()}};
}

}  // namespace

bench::Result time_frames(const bench::Setup& setup) {
  const std::vector<Frame> frames = bots_at_play(setup);
  return {
      {time_quality(frames, Quality::low), time_quality(frames, Quality::medium), time_quality(frames, Quality::high)}};
}

}  // namespace pawl::app
