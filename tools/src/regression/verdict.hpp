// Judges a test's run by its baseline, and keeps the files beside the test in step.
#pragma once

#include "pawl/replay/compare.hpp"
#include "regression/test_run.hpp"
#include "replay/src/comparing/drift.hpp"

namespace pawl::app {

struct Verdict {
  enum class Result : std::uint8_t { passed, updated, failed, error };

  std::string name{};
  Result result = Result::passed;
  /// Why it failed or was updated: one of the words that docs/testing.md lists. Empty otherwise.
  std::string reason{};
  /// For people: one line, and then the rest.
  std::string message{};
  std::vector<std::string> details{};
  std::optional<Divergence> divergence{};
  std::optional<Drift> drift{};
  std::optional<SyncFault> fault{};
  /// Whether the run was left beside the test.
  bool left_actual = false;
  double seconds = 0;
};

/// The enumerator's name.
std::string_view name_of(Verdict::Result result);

/// `recording` is the run's. Throws InputError if a baseline cannot be written.
Verdict judge(const Context& context, const TestCase& test, const TestRun& run, const std::filesystem::path& recording,
              bool update);

}  // namespace pawl::app
