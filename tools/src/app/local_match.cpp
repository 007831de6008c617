#include "app/local_match.hpp"

#include <fmt/core.h>

#include <utility>

#include "app/files.hpp"
#include "app/first_state.hpp"
#include "pawl/sim/mechanism.hpp"

namespace pawl::app {

LocalMatch::LocalMatch(const Context& context, const LocalOptions& options, bool with_person)
    : context_(context),
      record_path_(options.record),
      save_path_(options.save),
      simulation_(open_first_state(context, options.scene, options.from)) {
  if (!record_path_.empty()) {
    Recorder::check_path(record_path_);
  }
  if (!save_path_.empty()) {
    check_distinct("--save", save_path_, "--record", record_path_);
    check_new_file(save_path_);
  }
  for (const Occupant& occupant : simulation_.occupants()) {
    players_.try_emplace(occupant.seat);
  }
  if (with_person) {
    person_ = players_.empty() ? join("player") : players_.begin()->first;
  }
  for (std::uint32_t bot = 1; bot <= options.bots; ++bot) {
    join(fmt::format("bot {}", bot));
  }
  for (auto& [seat, bot] : players_) {
    bot = seat == person_ ? nullptr : context.game.make_bot(seat, options.seed);
  }
}

Seat LocalMatch::join(const std::string& name) {
  for (std::size_t number = 0; number < max_seats; ++number) {
    if (const auto seat = static_cast<Seat>(number); players_.try_emplace(seat).second) {
      joins_.push_back({.seat = seat, .name = name});
      return seat;
    }
  }
  throw InputError(fmt::format("--bots asks for too many: {} of the {} seats are taken from the start",
                               simulation_.occupants().size(), max_seats));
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
  last_tick_ = {.changes = std::exchange(joins_, {})};
  for (const auto& [seat, bot] : players_) {
    last_tick_.intents.push_back({seat, bot ? bot->play(simulation_) : person});
  }
  simulation_.step(last_tick_, context_.execution);
  if (const std::optional<std::string> failure = mechanism_failure(simulation_.world())) {
    save_path_.clear();
    finish();
    throw InputError(*failure);
  }
  if (recorder_) {
    record();
  }
}

void LocalMatch::record() {
  try {
    recorder_->record(last_tick_, simulation_);
  } catch (const InputError& error) {
    if (!person_) {
      throw InputError(fmt::format("{}; stopped at tick {}", error.what(), simulation_.tick()));
    }
    recording_failed_ = true;
    context_.report.warn(fmt::format("{}; the match goes on unrecorded", error.what()));
  }
}

void LocalMatch::finish() {
  if (recorder_) {
    recorder_->finish();
  }
  if (!save_path_.empty()) {
    write_snapshot(context_, save_path_, snapshot_of(simulation_));
  }
  if (recording_failed_) {
    throw InputError(record_path_ + ": the recording lacks the end of the match");
  }
}

}  // namespace pawl::app
