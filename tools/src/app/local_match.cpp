#include "app/local_match.hpp"

#include <fmt/core.h>

#include <utility>

#include "app/files.hpp"
#include "pawl/sim/mechanism.hpp"

namespace pawl::app {

LocalMatch::LocalMatch(const Context& context, const LocalOptions& options, bool with_person)
    : context_(context), record_path_(options.record), simulation_(open_scene(context, options.scene), context.game) {
  if (!record_path_.empty()) {
    Recorder::check_path(record_path_);
  }
  if (with_person) {
    joins_.push_back({.seat = Seat{}, .name = "player"});
    players_.emplace_back();
  }
  for (std::uint32_t bot = 1; bot <= options.bots; ++bot) {
    const auto seat = static_cast<Seat>(players_.size());
    joins_.push_back({.seat = seat, .name = fmt::format("bot {}", bot)});
    players_.push_back(context.game.make_bot(seat, options.seed));
  }
}

void LocalMatch::start() {
  if (record_path_.empty()) {
    return;
  }
  if (const auto& earlier = recorder_.emplace(record_path_, simulation_).set_aside()) {
    warn_of_set_aside(context_, *earlier);
  }
}

void LocalMatch::step(const Intent& person) {
  Tick tick{.changes = std::exchange(joins_, {})};
  for (const std::unique_ptr<Bot>& bot : players_) {
    tick.intents.push_back({static_cast<Seat>(tick.intents.size()), bot ? bot->play(simulation_) : person});
  }
  simulation_.step(tick, context_.execution);
  if (const std::optional<std::string> failure = mechanism_failure(simulation_.world())) {
    finish();
    throw InputError(*failure);
  }
  if (recorder_) {
    recorder_->record(tick, simulation_);
  }
}

void LocalMatch::finish() {
  if (recorder_) {
    recorder_->finish();
  }
}

}  // namespace pawl::app
