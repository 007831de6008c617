#include "app/local_match.hpp"

#include <fmt/core.h>

#include <utility>

#include "app/files.hpp"
#include "app/first_state.hpp"
#include "pawl/sim/mechanism.hpp"

namespace pawl::app {

LocalMatch::LocalMatch(const Context& context, const LocalOptions& options, bool with_person)
    : context_(context), options_(options), simulation_(open_first_state(context, options.scene, options.from)) {
  if (!options_.record.empty()) {
    Recorder::check_path(options_.record);
  }
  if (!options_.save.empty()) {
    check_distinct("--save", options_.save, "--record", options_.record);
    check_new_file(options_.save);
  }
  seat_players(with_person);
}

void LocalMatch::seat_players(bool with_person) {
  players_.clear();
  joins_.clear();
  for (const Occupant& occupant : simulation_.occupants()) {
    players_.try_emplace(occupant.seat);
  }
  if (with_person) {
    person_ = players_.empty() ? join("player") : players_.begin()->first;
  }
  for (std::uint32_t bot = 1; bot <= options_.bots; ++bot) {
    join(fmt::format("bot {}", bot));
  }
  for (auto& [seat, bot] : players_) {
    bot = seat == person_ ? nullptr : context_.game.make_bot(seat, options_.seed);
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
  if (options_.record.empty()) {
    return;
  }
  if (const auto& earlier = recorder_.emplace(options_.record, simulation_).set_aside()) {
    warn_of_set_aside(context_, *earlier);
  }
}

void LocalMatch::restart(Simulation first) {
  if (recorder_) {
    recorder_->finish();
  }
  simulation_ = std::move(first);
  seat_players(person_.has_value());
  start();
}

void LocalMatch::step(const Intent& person) {
  last_tick_ = {.changes = std::exchange(joins_, {})};
  for (const auto& [seat, bot] : players_) {
    last_tick_.intents.push_back({seat, bot ? bot->play(simulation_) : person});
  }
  simulation_.step(last_tick_, context_.execution);
  if (const std::optional<std::string> failure = mechanism_failure(simulation_.world())) {
    if (recorder_) {
      recorder_->finish();
    }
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
  if (!options_.save.empty()) {
    write_snapshot(context_, options_.save, snapshot_of(simulation_));
  }
  if (recording_failed_) {
    throw InputError(options_.record + ": the recording lacks the end of the match");
  }
}

}  // namespace pawl::app
