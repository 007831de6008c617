#pragma once

#include <map>
#include <optional>

#include "app/context.hpp"
#include "app/options.hpp"
#include "pawl/replay/recorder.hpp"

namespace pawl::app {

/// A match with no network: bots, and perhaps one person. If the first state has players, the person takes over the
/// first and bots the others. Everyone else joins in the first tick.
class LocalMatch {
 public:
  /// Writes no file.
  LocalMatch(const Context& context, const LocalOptions& options, bool with_person);

  /// Opens the recording, if one was asked for.
  void start();
  /// If a mechanism has no solution, completes the recording up to the tick before, and throws InputError.
  /// So does a recording that fails, except that a person plays on, and `finish` throws instead.
  void step(const Intent& person = {});
  /// Begins again from another state, with new bots and a new recording.
  void restart(Simulation first);
  /// Completes the recording, and saves the last state if that was asked for.
  void finish();

  [[nodiscard]] const Simulation& simulation() const { return simulation_; }
  /// The one that `step` took.
  [[nodiscard]] const Tick& last_tick() const { return last_tick_; }
  [[nodiscard]] std::optional<Seat> person() const { return person_; }

 private:
  void seat_players(bool with_person);
  Seat join(const std::string& name);
  void record();

  const Context& context_;
  LocalOptions options_;
  Simulation simulation_;
  /// Null for the person.
  std::map<Seat, std::unique_ptr<Bot>> players_;
  std::optional<Seat> person_;
  std::vector<SeatChange> joins_;
  Tick last_tick_;
  std::optional<Recorder> recorder_;
  bool recording_failed_ = false;
};

}  // namespace pawl::app
