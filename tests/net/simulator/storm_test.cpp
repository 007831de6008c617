#include "storm.hpp"

#include <gtest/gtest.h>

#include <cstdlib>
#include <iostream>
#include <sstream>

namespace pawl::net {
namespace {

/// PAWL_SEEDS=FIRST-LAST, or one seed, chooses others.
constexpr const char* usual_seeds = "0-299";
constexpr int most_failures = 10;
/// In fewer seeds, a kind of storm may be missing by chance.
constexpr std::uint64_t fair_sample = 100;

TEST(Simulator, EverySeedKeepsTheInvariants) {
  const char* chosen = std::getenv("PAWL_SEEDS");
  std::istringstream range(chosen != nullptr ? chosen : usual_seeds);
  std::uint64_t first = 0;
  ASSERT_TRUE(range >> first) << "PAWL_SEEDS must be a seed or FIRST-LAST";
  std::uint64_t last = first;
  ASSERT_TRUE(range.eof() || (range.get() == '-' && range >> last && range.eof() && first <= last))
      << "PAWL_SEEDS must be a seed or FIRST-LAST";

  std::uint64_t seeds = 0;
  std::uint64_t changed = 0;
  std::uint64_t obliged = 0;
  std::uint64_t resumed = 0;
  for (int failures = 0; seeds <= last - first && failures < most_failures; ++seeds) {
    const StormResult result = run_storm(first + seeds);
    if (!result.failure.empty()) {
      ++failures;
      ADD_FAILURE() << "PAWL_SEEDS=" << first + seeds << ": " << result.failure;
    }
    changed += result.host_changed ? 1 : 0;
    obliged += result.had_to_resume ? 1 : 0;
    resumed += result.resumed ? 1 : 0;
  }
  std::cout << seeds << " seeds: the host changed in " << changed << "; play had to resume in " << obliged
            << ", and did in " << resumed << '\n';
  if (seeds >= fair_sample) {
    EXPECT_GT(changed, seeds / 5);
    EXPECT_GT(obliged, seeds / 5);
    EXPECT_LT(resumed, seeds);
  }
}

}  // namespace
}  // namespace pawl::net
