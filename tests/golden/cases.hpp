// What is pinned: every shipped scene, the arena with bots, and samples that use every feature.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "golden/pins.hpp"
#include "pawl/sim/simulation.hpp"

namespace pawl::golden {

inline const std::string pins_file = "tests/golden/hashes.txt";

/// Nothing here may change a result.
struct Way {
  Execution execution{};
  /// Go on from a loaded snapshot at the start, and twice a second.
  bool reloads = false;
  /// Stop after the opening, and leave the later hashes empty.
  bool brief = false;
};

/// In ticks.
struct Length {
  /// As much as a slow build can afford under an emulator.
  int opening = 0;
  int whole = 0;
};

struct Case {
  std::string name{};
  /// The recipe: files and folders from the repository's root, and whatever else is not physics.
  std::vector<std::string> sources{};
  std::string settings{};
  std::function<Hashes(const Way&)> run{};
};

std::vector<Case> sample_cases();
std::vector<Case> scene_cases();
std::vector<Case> all_cases();

Hashes run_world(World world, Length length, const Way& way, const std::function<void(World&)>& before_step = {});
/// A bot plays each seat.
Hashes run_match(World world, const Game& game, int seats, std::uint64_t seed, Length length, const Way& way);

std::string recipe_of(const Case& golden);
std::string from_root(const std::string& path);
/// Throws InputError.
Pins read_pins();

}  // namespace pawl::golden
