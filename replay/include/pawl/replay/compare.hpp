// Where two recordings part. docs/desyncs.md explains what can be known, and from what.
// Both must have a tick in common, or InputError is thrown. Damage throws CheckError.
#pragma once

#include <optional>
#include <string>

#include "pawl/replay/recording.hpp"
#include "pawl/sim/difference.hpp"

namespace pawl {

struct Divergence {
  /// Where the body, the field and the values come from, the best first.
  enum class Source : std::uint8_t {
    simulation,  ///< Simulating again reproduced both recordings up to the tick.
    keyframe,    ///< Exact states of a later tick, or of the same.
    motion,      ///< The motion tracks, which hold poses to about a millimetre.
    hashes,      ///< Nothing else tells the recordings apart.
  };

  /// The first at which the stored hashes differ.
  TickNumber hash_tick = 0;
  /// The same, or a later one where it is known that no body differs before that.
  TickNumber tick = 0;
  /// In a body, unless none was found to differ at any tick.
  Difference difference{};
  Source source = Source::simulation;
  /// The tick of the difference's values.
  TickNumber source_tick = 0;
  /// How many more bodies differ there, by the same source.
  std::uint64_t other_bodies = 0;
  /// Why simulating again was not enough; empty if it was.
  std::string obstacle{};
};

struct InputDifference {
  /// It leads from the state of this number to the next.
  TickNumber tick = 0;
  /// None for a pause.
  std::optional<Seat> seat{};
  /// "input", "commands", "joining or leaving", "name" or "pause".
  std::string part{};
};

struct Comparison {
  /// What both recordings cover. Nothing else is compared, nor are the gaps before their restarts.
  TickNumber first_tick = 0;
  TickNumber last_tick = 0;
  /// None if all those states have the same hashes.
  std::optional<Divergence> divergence{};
  /// The first, if it comes before the divergence's tick or there is no divergence.
  std::optional<InputDifference> inputs{};
};

/// It works under any physics revision and with any game, but simulates only a recording that fits both.
Comparison compare(const Recording& first, const Recording& second, const Game& game, const Execution& execution = {});

/// The enumerator's name.
std::string_view to_string(Divergence::Source source);

}  // namespace pawl
