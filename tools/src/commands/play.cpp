#include <utility>

#include "app/first_state.hpp"
#include "app/interrupt.hpp"
#include "app/local_match.hpp"
#include "app/pace.hpp"
#include "commands/commands.hpp"
#include "screens/screens.hpp"

namespace pawl::app {
namespace {

struct PlayOptions {
  LocalOptions local{};
  std::optional<TickNumber> ticks{};
};

Status execute(const Context& context, const PlayOptions& options) {
  LocalMatch match(context, options.local, true);
  const Simulation& simulation = match.simulation();
  check_not_past(simulation, "--ticks", options.ticks);
  const std::unique_ptr<GameScreen> screen = open_game_screen(context, {.playing = true});
  const Interrupt interrupt;
  match.start();
  screen->follow(match.person().value_or(Seat{}));

  Frame current;
  simulation.present(current);
  Frame previous = current;
  Pace pace;
  while (simulation.tick() != options.ticks && !interrupt.requested() && screen->poll()) {
    pace.advance(screen->paused() ? 0 : simulation.world().definition().tick_rate);
    while (simulation.tick() != options.ticks && pace.take_tick()) {
      const Intent intent = simulation.game().control(screen->read_controls());
      const auto began = std::chrono::steady_clock::now();
      match.step(intent);
      const auto step_time = std::chrono::round<net::Duration>(std::chrono::steady_clock::now() - began);
      screen->inform({.statistics = {.step_time = step_time}});
      std::swap(previous, current);
      simulation.present(current);
    }
    screen->draw(previous, current, pace.fraction());
  }
  match.finish();
  context.report.say(finished_event(simulation.tick(), simulation.hash()),
                     "Finished at " + describe_state(simulation.tick(), simulation.hash()));
  return Status::success;
}

}  // namespace

void add_play_command(CommandLine& line) {
  Command command = line.add("play", "Play in a window, with no network",
                             {"--bots 3", "yard.toml --record yard.replay", "match.replay --from 600"});
  auto& options = command.executes<PlayOptions>(execute);
  add_scene(command, options.local.scene);
  command.number("--ticks", options.ticks, "End at tick N");
  add_bots(command, options.local, max_seats - 1);
  add_take_over(command, options.local.from);
  add_record(command, options.local.record);
  add_save(command, options.local.save);
  command.sounds();
  command.simulates();
}

}  // namespace pawl::app
