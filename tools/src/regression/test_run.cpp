#include "regression/test_run.hpp"

#include <fmt/core.h>

#include "app/files.hpp"
#include "app/local_match.hpp"
#include "pawl/replay/compare.hpp"
#include "pawl/sim/scene.hpp"
#include "replay/src/comparing/drift.hpp"
#include "replay/src/reading/describe.hpp"

namespace pawl::app {
namespace {

// Baselines are made with these, so they last.
constexpr TickNumber default_test_ticks = 600;
/// For a scene with spawn points. Others get none.
constexpr std::uint32_t default_test_bots = 2;

TestRun record_scene(const Context& context, const TestCase& test, const std::filesystem::path& recording,
                     bool sync_test, const Interrupt& interrupt) {
  const TickNumber ticks = test.ticks.value_or(default_test_ticks);
  const std::uint32_t bots =
      test.bots ? *test.bots : (load_scene(test.source).spawns().empty() ? 0 : default_test_bots);
  LocalMatch match(
      context, {.scene = test.source.string(), .bots = bots, .seed = test.seed, .record = recording.string()}, false);
  const Simulation& simulation = match.simulation();
  auto sync =
      sync_test ? std::make_optional<SyncTest>(simulation, context.sized_game, context.execution) : std::nullopt;
  TestRun run{fmt::format("{} ticks, {} {}", ticks, bots, bots == 1 ? "bot" : "bots")};
  match.start();
  while (simulation.tick() < ticks && !run.fault && !interrupt.requested()) {
    match.step();
    run.fault = sync ? sync->check(match.last_tick(), simulation) : std::nullopt;
  }
  match.finish();
  return run;
}

TestRun record_inputs(const Context& context, const TestCase& test, const std::filesystem::path& recording,
                      bool sync_test, const Interrupt& interrupt) {
  const Recording source = open_recording(context, test.source.string());
  const TickNumber last = test.ticks.value_or(source.info().last_tick);
  check_tick(source, test.source.string() + ": the setting `ticks`", last);
  // Damage is an error even where it spares the inputs.
  describe(source);
  TestRun run{fmt::format("ticks {} to {}", source.info().first_tick, last)};
  std::optional<Recorder> recorder;
  std::optional<SyncTest> sync;
  simulate_inputs(source, context.game, context.execution, [&](const Tick* tick, const Simulation& state) {
    if (tick != nullptr) {
      recorder->record(*tick, state);
      run.fault = sync ? sync->check(*tick, state) : std::nullopt;
    } else if (recorder) {
      recorder->restart(state, "restart");
    } else {
      recorder.emplace(recording, state);
    }
    if (tick == nullptr && sync_test) {
      sync.emplace(state, context.sized_game, context.execution);
    }
    return state.tick() < last && !run.fault && !interrupt.requested();
  });
  recorder->finish();
  return run;
}

}  // namespace

TestRun record_test(const Context& context, const TestCase& test, const std::filesystem::path& recording,
                    bool sync_test, const Interrupt& interrupt) {
  if (!test.error.empty()) {
    throw InputError(test.error);
  }
  return (test.is_recording ? record_inputs : record_scene)(context, test, recording, sync_test, interrupt);
}

}  // namespace pawl::app
