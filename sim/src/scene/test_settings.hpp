// The side file of a regression test, which is read as scenes are; link pawl::scene. See docs/testing.md.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <vector>

#include "pawl/sim/basics.hpp"

namespace pawl {

struct TestSettings {
  std::optional<TickNumber> ticks{};
  std::optional<std::uint32_t> bots{};
  /// Each makes a test of its own.
  std::vector<std::uint64_t> seeds{1};
};

/// A recording has its own players, so it takes only `ticks`. Throws InputError, as "FILE:LINE: cause".
TestSettings load_test_settings(const std::filesystem::path& path, bool for_recording);

}  // namespace pawl
