#include "app/first_state.hpp"

#include <fmt/core.h>

#include "app/files.hpp"
#include "pawl/replay/playback.hpp"

namespace pawl::app {
namespace {

template <class Load>
auto naming_snapshot(const std::string& name, const Load& load) {
  try {
    return load();
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", name, error.what()));
  }
}

Simulation open_snapshot(const Context& context, const std::string& name) {
  const Snapshot snapshot = read_snapshot(name);
  const GameIdentity game = context.game.identity();
  if (snapshot.game.name != game.name) {
    throw InputError(fmt::format("{}: it is of the game '{}', and this is '{}'", name, snapshot.game.name, game.name));
  }
  if (snapshot.physics_revision != physics_revision || snapshot.game != game) {
    context.report.warn(fmt::format(
        "{}: it was saved under physics revision {} and rules version {}, and goes on differently under {} and {}",
        name, snapshot.physics_revision, snapshot.game.rules_version, physics_revision, game.rules_version));
  }
  return naming_snapshot(name, [&] { return Simulation::load(snapshot.bytes, context.game); });
}

Simulation open_recorded_state(const Context& context, const std::string& name, TickNumber tick) {
  const Recording recording = open_recording(context, name);
  check_tick(recording, "--from", tick);
  Simulation state = take_over(recording, tick, context.game, context.execution);
  if (const auto reason = recording.incompatibility(context.game.identity())) {
    context.report.warn(fmt::format("{}; playing on from its keyframe at tick {}, unverified", *reason,
                                    recording.keyframe_before(tick).tick));
  }
  return state;
}

}  // namespace

Simulation open_first_state(const Context& context, const std::string& name, std::optional<TickNumber> from) {
  if (from && !names_recording(name)) {
    throw InputError("--from takes over a recording, so name one instead of a scene");
  }
  if (from) {
    return open_recorded_state(context, name, *from);
  }
  return names_snapshot(name) ? open_snapshot(context, name) : Simulation(open_scene(context, name), context.game);
}

Frame open_snapshot_frame(const Context& context, const std::string& name) {
  const Snapshot snapshot = read_snapshot(name);
  Frame frame;
  naming_snapshot(name, [&] {
    snapshot.game.name == context.game.identity().name ? Simulation::load(snapshot.bytes, context.game).present(frame)
                                                       : World::load(snapshot.bytes).present(frame);
  });
  frame.tick = snapshot.tick;
  return frame;
}

void check_not_past(const Simulation& first, std::string_view option, std::optional<TickNumber> tick) {
  if (tick && *tick < first.tick()) {
    throw InputError(fmt::format("{} is {}, but the match starts at tick {}", option, *tick, first.tick()));
  }
}

}  // namespace pawl::app
