// Simulates one test, into a recording.
#pragma once

#include "app/context.hpp"
#include "app/interrupt.hpp"
#include "pawl/sim/sync_test.hpp"
#include "regression/suite.hpp"

namespace pawl::app {

struct TestRun {
  /// For people, such as "600 ticks, 2 bots".
  std::string extent{};
  /// The run ended there.
  std::optional<SyncFault> fault{};
};

/// It ends early on an interrupt. Throws whatever keeps the test from running.
TestRun record_test(const Context& context, const TestCase& test, const std::filesystem::path& recording,
                    bool sync_test, const Interrupt& interrupt);

}  // namespace pawl::app
