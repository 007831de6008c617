// Everything from outside for one step. A match is a first snapshot and a log of these.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "pawl/sim/basics.hpp"

namespace pawl {

/// A player in the game, counted from 0.
enum class Seat : std::uint8_t {};

inline constexpr std::size_t max_seats = 64;
inline constexpr std::size_t max_name_bytes = 64;
/// For one input, and for one command.
inline constexpr std::size_t max_input_bytes = 64;
/// For one seat in one tick.
inline constexpr std::size_t max_commands = 4;

/// What a player wants, in the game's own packing.
struct Intent {
  /// Held state, such as a stick. It may be repeated or replaced when late. Empty is neutral.
  Bytes input{};
  /// One-shot requests, such as a jump. Each is applied exactly once, late if need be.
  std::vector<Bytes> commands{};

  friend bool operator==(const Intent&, const Intent&) = default;
};

struct SeatIntent {
  Seat seat{};
  Intent intent{};
  /// The input came late, and the host stood in for it.
  bool replaced = false;

  friend bool operator==(const SeatIntent&, const SeatIntent&) = default;
};

struct SeatChange {
  enum class Kind : std::uint8_t { joined, left };

  Kind kind = Kind::joined;
  Seat seat{};
  /// The player's own text, when joining.
  std::string name{};

  friend bool operator==(const SeatChange&, const SeatChange&) = default;
};

struct Tick {
  /// Applied first, in order.
  std::vector<SeatChange> changes{};
  /// In order of seat. A seat that has none is neutral.
  std::vector<SeatIntent> intents{};
  /// Seats change, but the game and the world stand still.
  bool paused = false;

  friend bool operator==(const Tick&, const Tick&) = default;
};

}  // namespace pawl
