// Finds the state that a game leaves out of its snapshots and copies, with no network. See docs/testing.md.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "pawl/sim/detail/sized_game.hpp"
#include "pawl/sim/difference.hpp"
#include "pawl/sim/simulation.hpp"

namespace pawl {

struct SyncFault {
  enum class Cause : std::uint8_t {
    fields,            ///< A loaded snapshot goes on differently.
    clone,             ///< A copy does.
    fields_and_clone,  ///< Both do.
    unrepeatable,      ///< The same ticks from the same start end differently.
  };

  Cause cause = Cause::fields;
  /// The first state that came out differently.
  TickNumber tick = 0;
  /// The match's own value comes first. If only what is shown differs, the field starts with "frame.".
  Difference difference{};
  /// For people: the places in the game's memory that no field lists, and that lost their content before that tick.
  std::vector<std::string> suspects{};
};

/// The enumerator's name.
std::string_view to_string(SyncFault::Cause cause);
/// Lines for people: what went wrong, and where to look. Escape them before showing them.
std::vector<std::string> explain(const SyncFault& fault);

/// Follows a match. It takes each tick again from a loaded snapshot, and from a copy that was rolled back after a wrong
/// guess, and compares the hashes and the frames. It keeps every tick, so its memory grows with the match.
class SyncTest {
 public:
  /// The game is one that has not been played, as a peer that joins would have. It is copied.
  SyncTest(const Simulation& first, detail::SizedGame game, const Execution& execution = {});
  SyncTest(SyncTest&& other) noexcept;
  SyncTest& operator=(SyncTest&& other) noexcept;
  ~SyncTest();

  /// Call it after every step, with the tick taken and the state that it led to, until it returns a fault.
  /// To find that fault's cause, it simulates the match again from the start, twice.
  std::optional<SyncFault> check(const Tick& tick, const Simulation& result);

 private:
  class Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace pawl
