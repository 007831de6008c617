// Every time, size and count of `host` and `join`, with its reason.
#pragma once

#include <chrono>
#include <cstddef>

namespace pawl::app::tuning {

using namespace std::chrono_literals;

/// One for each of a user's peers that run at once or have crashed: more than a match holds.
inline constexpr int most_stored_keys = 256;
/// After this, a crashed peer's key is free for other names.
inline constexpr auto key_claim_life = 24h;
/// A process that was killed just now may still hold its lock.
inline constexpr auto dying_process = 100ms;
/// For a remembered successor to answer. With the 8 s for the address that was typed, "no answer" takes under 10 s.
inline constexpr auto successor_patience = 1500ms;
/// For a key, a claim or a password.
inline constexpr std::size_t longest_small_file = 4096;

/// A longer line of standard input is no command, and is dropped.
inline constexpr std::size_t longest_typed_line = 4096;
/// So that a program which floods standard input can neither slow the match nor fill the log quickly.
inline constexpr auto typed_line_gap = 20ms;

/// Between lines about one stage of joining.
inline constexpr auto progress_gap = 1s;
/// Lag is told once two looks in a row agree, so that a flicker makes no line.
inline constexpr auto lag_look_gap = 1s;
/// Shows that a server is alive, in 144 lines a day.
inline constexpr auto status_gap = 10min;

/// Lines that wait for a window to take them: enough for `who` in a full match.
inline constexpr std::size_t most_waiting_notices = 256;

}  // namespace pawl::app::tuning
