// Every time, size and count that shapes prediction, with its reason.
#pragma once

#include <chrono>
#include <cstddef>

#include "pawl/net/transport.hpp"
#include "pawl/sim/fixed.hpp"

namespace pawl::net::tuning {

using namespace std::chrono_literals;

// How far to predict

/// Covers a round trip of 200 ms with its safety margins. Further ahead, the guesses about others are too wrong.
inline constexpr Duration longest_prediction = 300ms;
/// For one rollback: half of a frame at 60 Hz.
inline constexpr Duration rollback_budget = 8ms;
/// The depth grows only if it would still fit in this, so that a cost near the limit does not make it swing.
inline constexpr Duration rollback_budget_to_grow = 6ms;
/// And only once that has been true for this long.
inline constexpr Duration rollback_calm = 1s;
/// The cost of a step is the median of this many, which a hitch of the machine does not move.
inline constexpr std::size_t rollback_cost_samples = 15;
/// While nothing is predicted, one step is timed this often, to learn when prediction is affordable again.
inline constexpr Duration rollback_probe_gap = 250ms;

// Playout

/// So that the samples span a second or more at any frame rate.
inline constexpr Duration playout_sample_gap = 8ms;
/// Covers the samples that the bound leaves out on a steady link.
inline constexpr Duration playout_safety = 4ms;
/// Confirmed frames that may wait to be shown.
inline constexpr Duration playout_backlog = 500ms;
/// A longer gap in this peer's inputs was a pause or a freeze, which says nothing about the link.
inline constexpr Duration input_break = 100ms;
/// After this much match time with no view, frames are no longer made.
inline constexpr Duration unwatched_after = 1s;

// Guessing

/// A command that no tick has held for this long was lost with a host.
inline constexpr Duration command_memory = 1s;
/// Inputs and commands of one seat that wait for their tick: more than the protocol has in flight.
inline constexpr std::size_t most_pending_intents = 8192;

// Corrections

/// An offset shrinks to 1/e in this time, and is out of sight within a third of a second.
inline constexpr Duration correction_decay = 80ms;
/// In metres. Sliding further than this looks worse than a cut.
inline constexpr Fixed longest_correction = 4;
/// In metres, and in half radians: less than a pixel.
inline constexpr Fixed smallest_correction = 0.0001_fx;

// Effects

/// An effect that a rollback moves by no more than this is still the same effect.
inline constexpr Duration effect_drift = 100ms;
inline constexpr TickNumber least_effect_drift_ticks = 2;
/// Effects that wait for a verdict or for the view. More predicted ones wait until they are confirmed.
inline constexpr std::size_t most_open_effects = 16384;

}  // namespace pawl::net::tuning
