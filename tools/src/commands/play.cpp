#include <utility>

#include "app/file_watch.hpp"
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

bool is_scene_file(const std::string& name) {
  std::error_code ignored;
  return std::filesystem::is_regular_file(name, ignored) && !names_recording(name) && !names_snapshot(name);
}

/// The loop of a match in a window, which begins again whenever its scene's file is saved.
class PlaySession {
 public:
  PlaySession(const Context& context, const PlayOptions& options)
      : context_(context), options_(options), scene_file_(options.local.scene), match_(context, options.local, true) {
    check_not_past(simulation(), "--ticks", options.ticks);
    screen_ = open_game_screen(context, {.playing = true});
  }

  Status run() {
    const Interrupt interrupt;
    match_.start();
    screen_->follow(match_.person().value_or(Seat{}));
    simulation().present(current_);
    previous_ = current_;
    while (!is_over() && !interrupt.requested() && screen_->poll()) {
      if (reloads_ && scene_file_.was_saved()) {
        reload();
      }
      const bool halted = screen_->paused() || failure_;
      pace_.advance(halted ? 0 : simulation().world().definition().tick_rate);
      while (!is_over() && !failure_ && (screen_->take_step() || pace_.take_tick())) {
        step();
      }
      screen_->draw(previous_, current_, halted ? 1 : pace_.fraction(), &simulation().world());
    }
    if (failure_) {
      throw InputError(*failure_);
    }
    match_.finish();
    context_.report.say(finished_event(simulation().tick(), simulation().hash()),
                        "Finished at " + describe_state(simulation().tick(), simulation().hash()));
    return Status::success;
  }

 private:
  [[nodiscard]] const Simulation& simulation() const { return match_.simulation(); }
  [[nodiscard]] bool is_over() const { return simulation().tick() == options_.ticks; }

  void step() {
    const Intent intent = simulation().game().control(screen_->read_controls());
    const auto began = std::chrono::steady_clock::now();
    try {
      match_.step(intent);
    } catch (const InputError& error) {
      // A mechanism has no solution. Its author can mend that without leaving.
      if (!reloads_ || options_.ticks) {
        throw;
      }
      failure_ = error.what();
      screen_->show_error(*failure_);
      return;
    }
    const auto step_time = std::chrono::round<net::Duration>(std::chrono::steady_clock::now() - began);
    screen_->inform({.statistics = {.step_time = step_time}});
    std::swap(previous_, current_);
    simulation().present(current_);
  }

  void reload() {
    const std::string& file = options_.local.scene;
    std::optional<Simulation> first;
    try {
      first.emplace(open_scene(context_, file), context_.game);
    } catch (const InputError& error) {
      context_.report.warn(error.what());
      screen_->show_error(error.what());
      return;
    }
    context_.report.say(JsonEvent("reloaded").text("file", file), "Reloaded " + file);
    match_.restart(std::move(*first));
    failure_.reset();
    screen_->show_error("");
    screen_->add_notice("Reloaded " + file);
    // Players join in the first tick, and until then the camera has nobody to follow.
    step();
    previous_ = current_;
  }

  const Context& context_;
  const PlayOptions& options_;
  /// Before the match, so that no save goes unseen.
  FileWatch scene_file_;
  LocalMatch match_;
  bool reloads_ = is_scene_file(options_.local.scene);
  std::unique_ptr<GameScreen> screen_;
  Frame previous_;
  Frame current_;
  Pace pace_;
  /// Why the match cannot go on until the next reload.
  std::optional<std::string> failure_;
};

Status execute(const Context& context, const PlayOptions& options) { return PlaySession(context, options).run(); }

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
