#pragma once

#include <optional>

#include "app/context.hpp"
#include "app/options.hpp"
#include "pawl/replay/recorder.hpp"

namespace pawl::app {

/// A match with no network: bots, and perhaps one person in the first seat. Everyone joins in the first tick.
class LocalMatch {
 public:
  /// Touches no file but the scene.
  LocalMatch(const Context& context, const LocalOptions& options, bool with_person);

  /// Opens the recording, if one was asked for.
  void start();
  /// If a mechanism has no solution, completes the recording up to the tick before, and throws InputError.
  void step(const Intent& person = {});
  /// Completes the recording.
  void finish();

  [[nodiscard]] const Simulation& simulation() const { return simulation_; }

 private:
  const Context& context_;
  std::string record_path_;
  Simulation simulation_;
  /// By seat; null for the person.
  std::vector<std::unique_ptr<Bot>> players_;
  std::vector<SeatChange> joins_;
  std::optional<Recorder> recorder_;
};

}  // namespace pawl::app
