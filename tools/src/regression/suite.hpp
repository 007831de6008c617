// Finds the tests below some paths, and the files that belong to each.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "pawl/sim/basics.hpp"

namespace pawl::app {

struct TestCase {
  /// The source's path, and ".seed-N" for a seed other than 1.
  std::string name{};
  /// A scene or a recording.
  std::filesystem::path source{};
  bool is_recording = false;
  std::filesystem::path baseline{};
  /// Where a run that fails is left.
  std::filesystem::path actual{};
  std::optional<TickNumber> ticks{};
  std::optional<std::uint32_t> bots{};
  std::uint64_t seed = 1;
  /// Why it cannot run, if that is known already.
  std::string error{};
};

struct Suite {
  /// In the order of the paths, and by name within each.
  std::vector<TestCase> tests{};
  /// Baselines and settings that belong to no test.
  std::vector<std::filesystem::path> orphans{};
  /// Files that were named, and are neither a test nor a test's own.
  std::vector<std::filesystem::path> strangers{};
};

/// Throws InputError for a path that does not exist.
Suite find_tests(const std::vector<std::string>& paths);

/// Whether the name contains the pattern, in which `*` stands for any text.
bool matches_pattern(std::string_view name, std::string_view pattern);

}  // namespace pawl::app
