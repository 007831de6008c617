#include "regression/verdict.hpp"

#include <fmt/core.h>

#include <array>
#include <cmath>

#include "regression/findings.hpp"
#include "text/escape.hpp"

namespace pawl::app {
namespace {

using Result = Verdict::Result;

Verdict failure(std::string reason, std::string message, std::vector<std::string> details = {}) {
  return {.result = Result::failed,
          .reason = std::move(reason),
          .message = std::move(message),
          .details = std::move(details)};
}

std::string drift_text(const std::optional<Drift>& drift) {
  const auto metres = [](Fixed distance) {
    return std::ldexp(static_cast<double>(distance.raw()), -Fixed::fraction_bits);
  };
  if (!drift) {
    return "the baseline has no motion track to measure the drift by";
  }
  if (drift->distance == 0) {
    return "the drift is under 0.001 m";
  }
  const std::string body = drift->body.empty() ? "" : "'" + drift->body + "' ";
  return fmt::format("the drift is up to {:.3f} m ({}at tick {}), and {:.3f} m at the end", metres(drift->distance),
                     body, drift->tick, metres(drift->final_distance));
}

/// What the baseline was made under, if that is not what the run was. It is a failure only if the hashes differ too.
std::optional<Verdict> change_of_build(const RecordingInfo& baseline, const RecordingInfo& run) {
  if (baseline.physics_revision != run.physics_revision) {
    return failure("physics_revision", fmt::format("new physics revision {}, and the baseline has {}",
                                                   run.physics_revision, baseline.physics_revision));
  }
  if (baseline.game != run.game) {
    return failure("rules_version",
                   fmt::format("new rules, '{}' version {}, and the baseline has '{}' version {}", run.game.name,
                               run.game.rules_version, baseline.game.name, baseline.game.rules_version));
  }
  return std::nullopt;
}

/// One that passes has a reason too if its baseline is from another build.
Verdict compare_with_baseline(const Context& context, const Recording& baseline, const Recording& run) {
  const RecordingInfo& expected = baseline.info();
  const Comparison comparison = compare(baseline, run, context.game, context.execution);
  const std::optional<Verdict> change = change_of_build(expected, run.info());
  if (const std::optional<Divergence>& divergence = comparison.divergence) {
    const std::string departure = "the run leaves its baseline at " + place_of(*divergence);
    Verdict verdict = change.value_or(failure("differs", departure));
    verdict.divergence = divergence;
    verdict.drift = measure_drift(baseline, run);
    verdict.details = details_of(*divergence);
    verdict.details.front().insert(0, "Baseline against run, ");
    if (change) {
      verdict.message += ": " + drift_text(verdict.drift);
      verdict.details = {"T" + departure.substr(1) + "."};
    } else {
      verdict.details.push_back("T" + drift_text(verdict.drift).substr(1) + ".");
    }
    if (comparison.inputs) {
      verdict.details.push_back(sentence_of(*comparison.inputs));
    }
    return verdict;
  }
  if (!expected.complete) {
    return failure("bad_baseline", fmt::format("the baseline is cut short, at tick {}", expected.last_tick));
  }
  if (expected.first_tick != run.info().first_tick || expected.last_tick != run.info().last_tick) {
    return failure("length",
                   fmt::format("the run has ticks {} to {}, and its baseline {} to {}; those in both agree",
                               run.info().first_tick, run.info().last_tick, expected.first_tick, expected.last_tick));
  }
  return change ? Verdict{.reason = change->reason, .message = change->message + ", with the same result"} : Verdict{};
}

Verdict check_run(const Context& context, const TestCase& test, const std::filesystem::path& recording) {
  if (std::error_code ignored; !std::filesystem::exists(test.baseline, ignored)) {
    return failure("no_baseline", "there is no baseline; --update makes " + test.baseline.string());
  }
  const Recording run(recording);
  try {
    return compare_with_baseline(context, Recording(test.baseline), run);
  } catch (const Error& error) {
    return failure("bad_baseline", fmt::format("the baseline cannot be used: {}", error.what()));
  }
}

/// The destination is whole at every moment, even if the disk fills.
void put_in_place(const std::filesystem::path& recording, const std::filesystem::path& destination) {
  const std::filesystem::path partial = destination.string() + ".partial";
  std::error_code error;
  if (std::filesystem::copy_file(recording, partial, std::filesystem::copy_options::overwrite_existing, error)) {
    std::filesystem::rename(partial, destination, error);
  }
  if (error) {
    std::error_code ignored;
    std::filesystem::remove(partial, ignored);
    throw InputError(fmt::format("{}: cannot write: {}", destination.string(), error.message()));
  }
}

void leave_actual(const Context& context, const TestCase& test, const std::filesystem::path& recording,
                  Verdict& verdict) {
  try {
    if (std::error_code ignored; std::filesystem::exists(test.actual, ignored)) {
      throw InputError(test.actual.string() + " is in the way");
    }
    put_in_place(recording, test.actual);
    verdict.left_actual = true;
    verdict.details.push_back(fmt::format("Compare: {} diff {} {}", for_shell(context.program_path),
                                          for_shell(test.baseline.string()), for_shell(test.actual.string())));
  } catch (const InputError& error) {
    verdict.details.push_back(fmt::format("The run could not be kept: {}", error.what()));
  }
}

}  // namespace

std::string_view name_of(Result result) {
  constexpr std::array<std::string_view, 4> names{"passed", "updated", "failed", "error"};
  return names.at(static_cast<std::size_t>(result));
}

Verdict judge(const Context& context, const TestCase& test, const TestRun& run, const std::filesystem::path& recording,
              bool update) {
  // What an earlier failure left would mislead.
  if (std::error_code ignored; is_recording(test.actual)) {
    std::filesystem::remove(test.actual, ignored);
  }
  if (run.fault) {
    const std::vector<std::string> lines = explain(*run.fault);
    Verdict verdict = failure("sync_test", "t" + lines.front().substr(1), {lines.begin() + 1, lines.end()});
    verdict.fault = run.fault;
    return verdict;
  }
  Verdict verdict = check_run(context, test, recording);
  if (verdict.reason.empty()) {
    verdict.message = run.extent;
  } else if (update) {
    put_in_place(recording, test.baseline);
    verdict.result = Result::updated;
    verdict.message = verdict.reason == "no_baseline" ? "a new baseline of " + run.extent : verdict.message;
    verdict.details.clear();
  } else if (verdict.divergence || verdict.reason == "length") {
    leave_actual(context, test, recording, verdict);
  }
  return verdict;
}

}  // namespace pawl::app
