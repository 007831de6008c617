#include "pawl/sim/sync_test.hpp"

#include <algorithm>
#include <array>

#include "match/outcome.hpp"
#include "match/unlisted_memory.hpp"

namespace pawl {

class SyncTest::Parts {
 public:
  Parts(const Simulation& first, detail::SizedGame game, const Execution& execution)
      : game_(game.game().clone()),
        game_bytes_(has_same_type(game.game(), first.game()) ? game.bytes() : 0),
        execution_(execution),
        first_(first),
        copy_(first),
        spare_(first),
        snapshot_(first.save()) {}

  std::optional<SyncFault> check(const Tick& tick, const Simulation& result) {
    const TickOutcome expected = outcome_of(result);
    // A wrong guess, and then the rollback, as in prediction.
    spare_ = copy_;
    step({.changes = tick.changes}, spare_);
    spare_ = copy_;
    if (const TickOutcome again = step(tick, spare_); again != expected) {
      return diagnose(tick, result, difference_between(result, spare_, again));
    }
    Simulation loaded = load(snapshot_, copy_.tick());
    if (const TickOutcome again = step(tick, loaded); again != expected) {
      return diagnose(tick, result, difference_between(result, loaded, again));
    }
    log_.push_back(tick);
    copy_ = result;
    snapshot_ = result.save();
    // A listed field that a copy loses is named here, before it has had any effect.
    if (copy_.hash() != result.hash()) {
      return SyncFault{SyncFault::Cause::clone, result.tick(), difference_between(result, copy_, outcome_of(copy_))};
    }
    return std::nullopt;
  }

 private:
  using Pair = std::array<Simulation, 2>;

  static bool has_same_type(const Game& a, const Game& b) { return typeid(a) == typeid(b); }

  /// A game that has lost state may well throw, as on meeting the id of no body.
  TickOutcome step(const Tick& tick, Simulation& simulation) const {
    try {
      simulation.step(tick, execution_);
      return outcome_of(simulation);
    } catch (const std::exception& error) {
      return {.error = error.what()};
    }
  }

  [[nodiscard]] Simulation load(ByteView snapshot, TickNumber tick) const {
    try {
      return Simulation::load(snapshot, *game_);
    } catch (const InputError& error) {
      throw CheckError("the snapshot of tick " + std::to_string(tick) + " does not load: " + error.what());
    }
  }

  /// The state before the tick that is being checked, in a game that was neither loaded nor copied on the way.
  [[nodiscard]] Simulation run_from_start() const {
    Simulation simulation = first_;
    for (const Tick& tick : log_) {
      step(tick, simulation);
    }
    return simulation;
  }

  /// Tries each way to the state twice: only what repeats can be blamed on `fields` or on `clone`.
  [[nodiscard]] SyncFault diagnose(const Tick& tick, const Simulation& result, Difference seen) const {
    Pair runs{run_from_start(), run_from_start()};
    Pair copies = runs;
    Pair loads{load(snapshot_, copy_.tick()), load(snapshot_, copy_.tick())};
    const TickOutcome expected = outcome_of(result);
    SyncFault fault{SyncFault::Cause::unrepeatable, result.tick(), std::move(seen)};
    std::vector<GameMemory> sound;
    std::vector<GameMemory> unsound;
    std::vector<bool> matches;
    for (Pair* pair : {&runs, &copies, &loads}) {
      const std::array before{memory_of((*pair)[0].game(), game_bytes_), memory_of((*pair)[1].game(), game_bytes_)};
      const TickOutcome outcome = step(tick, (*pair)[0]);
      if (step(tick, (*pair)[1]) != outcome) {
        return fault;
      }
      matches.push_back(outcome == expected);
      std::ranges::copy(before, std::back_inserter(matches.back() ? sound : unsound));
    }
    const auto [run_matches, copy_matches, load_matches] = std::array<bool, 3>{matches[0], matches[1], matches[2]};
    if (run_matches && !unsound.empty()) {
      using enum SyncFault::Cause;
      fault.cause = copy_matches ? fields : (load_matches ? clone : fields_and_clone);
      fault.suspects = unlisted_differences(sound, unsound);
    }
    return fault;
  }

  std::unique_ptr<Game> game_;
  std::size_t game_bytes_;
  Execution execution_;
  Simulation first_;
  std::vector<Tick> log_;
  /// Of the last state, as is `snapshot_`.
  Simulation copy_;
  /// Is assigned to again and again, so that whatever outlives a rollback in its buffers shows.
  Simulation spare_;
  Bytes snapshot_;
};

SyncTest::SyncTest(const Simulation& first, detail::SizedGame game, const Execution& execution)
    : parts_(std::make_unique<Parts>(first, game, execution)) {}
SyncTest::SyncTest(SyncTest&& other) noexcept = default;
SyncTest& SyncTest::operator=(SyncTest&& other) noexcept = default;
SyncTest::~SyncTest() = default;

std::optional<SyncFault> SyncTest::check(const Tick& tick, const Simulation& result) {
  return parts_->check(tick, result);
}

std::string_view to_string(SyncFault::Cause cause) {
  constexpr std::array<std::string_view, 4> names{"fields", "clone", "fields_and_clone", "unrepeatable"};
  return names.at(static_cast<std::size_t>(cause));
}

std::vector<std::string> explain(const SyncFault& fault) {
  constexpr std::array<std::array<std::string_view, 2>, 4> wording{{
      {"state is missing from Game::fields", "The match against a loaded snapshot, in "},
      {"state is missing from Game::clone", "The match against a copy, in "},
      {"state is missing from both Game::fields and Game::clone", "The match against a copy, in "},
      {"the same ticks do not give the same result", "The match against a repeat, in "},
  }};
  const auto [verdict, sides] = wording.at(static_cast<std::size_t>(fault.cause));
  std::vector<std::string> lines{
      "The sync test fails at tick " + std::to_string(fault.tick) + ": " + std::string(verdict),
      std::string(sides) + to_string(fault.difference)};
  for (const std::string& suspect : fault.suspects) {
    lines.push_back("Not listed, and lost: " + suspect);
  }
  if (fault.cause == SyncFault::Cause::unrepeatable) {
    lines.emplace_back("Look for a static or global variable, memory that copies share through a pointer, a clock,");
    lines.emplace_back("an address or an uninitialised value, or a change to the world outside Game::step");
  }
  return lines;
}

}  // namespace pawl
