// The same bits on every compiler, machine and kernel, and with any number of threads.
#include <gtest/gtest.h>

#include <cctype>
#include <cstdlib>
#include <iostream>

#include "golden/cases.hpp"
#include "pawl/sim/error.hpp"
#include "sim/samples/samples.hpp"

namespace pawl::golden {

void PrintTo(const Case& golden, std::ostream* out) { *out << golden.name; }

void PrintTo(const Hashes& hashes, std::ostream* out) {
  *out << "first snapshot " << hashes.start << ", opening ticks " << hashes.opening << ", every tick " << hashes.ticks
       << ", last snapshot " << hashes.end;
}

namespace {

#if defined(__EMSCRIPTEN__) && !defined(__EMSCRIPTEN_PTHREADS__)
constexpr std::uint32_t thread_count = 1;
#else
constexpr std::uint32_t thread_count = 3;
#endif

class Golden : public ::testing::TestWithParam<Case> {};

TEST_P(Golden, IsAsPinned) {
  const Case& golden = GetParam();
  const Pins pins = read_pins();
  ASSERT_TRUE(pins.cases.contains(golden.name)) << "nothing is pinned for it; run ./dev pin";
  const bool brief = std::getenv("PAWL_GOLDEN_BRIEF") != nullptr;
  Hashes pinned = pins.cases.at(golden.name).hashes;
  if (brief) {
    pinned = {.start = pinned.start, .opening = pinned.opening};
  }

  // One run checks the best kernel, threads and snapshots. Only if it fails is that kernel tried alone.
  ThreadPool pool(thread_count);
  EXPECT_EQ(golden.run({.execution = {.threads = &pool}, .reloads = true, .brief = brief}), pinned)
      << "with " << thread_count << " threads, and through snapshots";
  for (const Kernel kernel : available_kernels()) {
    if (kernel != best_kernel() || HasFailure()) {
      EXPECT_EQ(golden.run({.execution = {.kernel = kernel}, .brief = brief}), pinned)
          << "with the kernel " << to_string(kernel);
    }
  }
}

std::string test_name(const ::testing::TestParamInfo<Case>& test) {
  std::string name = test.param.name;
  for (char& letter : name) {
    letter = std::isalnum(static_cast<unsigned char>(letter)) != 0 ? letter : '_';
  }
  return name;
}

INSTANTIATE_TEST_SUITE_P(, Golden, ::testing::ValuesIn(all_cases()), test_name);

TEST(GoldenFile, IsOfThisRevisionAndTheseCases) {
  Pins pins = read_pins();
  EXPECT_EQ(pins.physics_revision, physics_revision) << "run ./dev pin";
  for (const Case& golden : all_cases()) {
    pins.cases.erase(golden.name);
  }
  for (const auto& [name, pin] : pins.cases) {
    ADD_FAILURE() << name << " is pinned, and was not found";
  }
}

// The matrix copies this line into its table.
TEST(GoldenMachine, HasItsKernels) {
  std::cout << "Covered: " << thread_count;
  for (const Kernel kernel : available_kernels()) {
    std::cout << ' ' << to_string(kernel);
  }
  std::cout << '\n';
  EXPECT_EQ(available_kernels().front(), Kernel::scalar);
#ifdef __aarch64__
  EXPECT_EQ(best_kernel(), Kernel::neon);
#elif defined(__x86_64__)
  EXPECT_GE(best_kernel(), __builtin_cpu_supports("avx2") ? Kernel::avx2 : Kernel::scalar);
#endif
}

TEST(GoldenMachine, RefusesASnapshotThatIsCutShort) {
  const Bytes snapshot = testing::joints_sample().save();
  for (std::size_t size = 0; size < snapshot.size(); size += snapshot.size() / 16) {
    EXPECT_THROW(World::load(ByteView(snapshot).first(size)), InputError) << size;
  }
}

}  // namespace
}  // namespace pawl::golden
