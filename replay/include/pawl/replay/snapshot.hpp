// One state as a file. docs/recording-format.md gives the format. Errors name the file: CheckError for damage,
// InputError for all else.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

#include "pawl/sim/simulation.hpp"

namespace pawl {

/// A saved state, and what saved it. Its text comes from a file, so escape it before showing it.
struct Snapshot {
  std::uint32_t physics_revision = 0;
  GameIdentity game{};
  TickNumber tick = 0;
  /// In seconds since 1970 UTC.
  std::int64_t date = 0;
  std::string program_version{};
  /// For `Simulation::load` and `first_difference`, or for `World::load` where the game is missing.
  Bytes bytes{};
};

/// As of this build and this moment.
Snapshot snapshot_of(const Simulation& state);
/// The same, for what `Simulation::save` gave earlier.
Snapshot snapshot_of(Bytes saved, const GameIdentity& game, TickNumber tick);

/// Refuses a path that holds a file with content, and leaves nothing behind if it fails.
void save_snapshot(const std::filesystem::path& path, const Snapshot& snapshot);
/// Checks every byte of the file, but does not load the state.
Snapshot read_snapshot(const std::filesystem::path& path);
/// Whether the file begins as a snapshot file does, whatever its name. False if it cannot be read.
bool is_snapshot(const std::filesystem::path& path);

}  // namespace pawl
