// Keeps the targets fit for use between runs of the fuzzer. A target that refuses its own seeds would prove nothing.
#include <gtest/gtest.h>

#include <algorithm>

#include "fuzz/support.hpp"
#include "fuzz/targets.hpp"

namespace pawl::fuzz {
namespace {

void change_a_byte(Bytes& bytes, Random& random) {
  if (!bytes.empty()) {
    one_of(random, bytes) = static_cast<std::uint8_t>(random.next());
  }
}

class FuzzTarget : public ::testing::TestWithParam<const char*> {};

TEST_P(FuzzTarget, AcceptsItsSeedsAndManyOfTheirMutants) {
  constexpr int trials = 60;
  const Target& target = *find_target(GetParam());
  const std::vector<Bytes> seeds = target.seeds();
  // Some scenes of the tests and the manual are wrong on purpose, or only parts.
  const std::ptrdiff_t least_sound = &target == &scene_target ? std::ssize(seeds) / 2 : std::ssize(seeds);
  EXPECT_GE(std::ranges::count_if(seeds, target.run), least_sound);
  Random random(1);
  int accepted = 0;
  for (int trial = 0; trial < trials; ++trial) {
    const Bytes& seed = one_of(random, seeds);
    Bytes mutant = seed;
    target.mutate(mutant, random, change_a_byte);
    accepted += target.run(mutant) && mutant != seed ? 1 : 0;
  }
  EXPECT_GT(accepted, trials / 10);
}

INSTANTIATE_TEST_SUITE_P(All, FuzzTarget, ::testing::Values("messages", "snapshot", "recording", "scene", "mechanism"),
                         [](const auto& test) { return test.param; });

}  // namespace
}  // namespace pawl::fuzz
