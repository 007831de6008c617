#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <random>

#include "app/files.hpp"
#include "commands/commands.hpp"
#include "regression/findings.hpp"
#include "regression/junit.hpp"

namespace pawl::app {
namespace {

struct TestOptions {
  std::vector<std::string> paths{};
  std::vector<std::string> filters{};
  std::vector<std::string> exclusions{};
  bool update = false;
  bool sync_test = false;
  std::string junit{};
};

/// Runs are recorded here first, so that a suite that passes writes nothing beside its tests.
class ScratchFolder {
 public:
  ScratchFolder() {
    std::random_device random;
    do {
      path_ = std::filesystem::temp_directory_path() / fmt::format("pawl-test-{:08x}", random());
    } while (!std::filesystem::create_directory(path_));
    std::filesystem::permissions(path_, std::filesystem::perms::owner_all);
  }
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }

  [[nodiscard]] std::filesystem::path recording() const { return path_ / "run"; }

 private:
  std::filesystem::path path_;
};

bool is_chosen(const TestOptions& options, const TestCase& test) {
  const auto matches = [&](const std::string& pattern) { return matches_pattern(test.name, pattern); };
  return (options.filters.empty() || std::ranges::any_of(options.filters, matches)) &&
         std::ranges::none_of(options.exclusions, matches);
}

/// None if it was interrupted.
std::optional<Verdict> try_test(const Context& context, const TestOptions& options, const TestCase& test,
                                const Interrupt& interrupt) {
  const auto start = std::chrono::steady_clock::now();
  const ScratchFolder scratch;
  Verdict verdict;
  try {
    const TestRun run = record_test(context, test, scratch.recording(), options.sync_test, interrupt);
    if (interrupt.requested()) {
      return std::nullopt;
    }
    verdict = judge(context, test, run, scratch.recording(), options.update);
  } catch (const std::exception& error) {
    verdict = {.result = Verdict::Result::error, .message = error.what()};
  }
  verdict.name = test.name;
  verdict.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  return verdict;
}

void print_verdict(const Report& report, const TestCase& test, const Verdict& verdict) {
  JsonEvent event("test");
  event.text("name", verdict.name).text("result", name_of(verdict.result)).text("reason", verdict.reason);
  event.text("message", verdict.message).text("baseline", test.baseline.string());
  if (verdict.left_actual) {
    event.text("actual", test.actual.string());
  }
  if (verdict.divergence) {
    add_keys(event, *verdict.divergence);
  }
  if (verdict.drift) {
    event.number("drift", verdict.drift->distance).number("final_drift", verdict.drift->final_distance);
  }
  if (verdict.fault) {
    add_keys(event, *verdict.fault);
  }
  // An error's cause goes to standard error, as every command's does.
  const bool is_error = verdict.result == Verdict::Result::error;
  report.say(event,
             fmt::format("{:<8}{}{}", name_of(verdict.result), verdict.name, is_error ? "" : ": " + verdict.message));
  for (const std::string& line : verdict.details) {
    report.say(fmt::format("{:8}{}", "", line));
  }
  if (is_error) {
    report.warn(verdict.message);
  }
}

void print_leftovers(const Report& report, const Suite& suite) {
  for (const std::filesystem::path& path : suite.strangers) {
    report.warn(path.string() + ": skipped, because it is not a .toml or .mech scene or a recording");
  }
  for (const std::filesystem::path& path : suite.orphans) {
    report.say(JsonEvent("orphan").text("file", path.string()));
    report.warn(path.string() + ": this belongs to no test; rename it after its test, or delete it");
  }
}

Status summarise(const Report& report, const std::vector<Verdict>& verdicts) {
  const auto count = [&](Verdict::Result result) {
    return static_cast<std::uint64_t>(std::ranges::count(verdicts, result, &Verdict::result));
  };
  const std::uint64_t passed = count(Verdict::Result::passed);
  const std::uint64_t updated = count(Verdict::Result::updated);
  const std::uint64_t failed = count(Verdict::Result::failed);
  const std::uint64_t errors = count(Verdict::Result::error);
  report.say(JsonEvent("tested")
                 .count("passed", passed)
                 .count("updated", updated)
                 .count("failed", failed)
                 .count("errors", errors),
             fmt::format("{} passed, {} updated, {} failed, {} could not run", passed, updated, failed, errors));
  if (errors > 0) {
    return Status::bad_input;
  }
  return failed > 0 ? Status::check_failed : Status::success;
}

Status execute(const Context& context, const TestOptions& options) {
  const Suite suite = find_tests(options.paths);
  // Before the tests, so that a bad path is known at once and no earlier report is taken for this run's.
  auto junit = options.junit.empty() ? std::nullopt : std::make_optional<OutputFile>(options.junit);
  const Interrupt interrupt;
  std::vector<Verdict> verdicts;
  for (const TestCase& test : suite.tests) {
    if (is_chosen(options, test) && !interrupt.requested()) {
      verdicts.push_back(try_test(context, options, test, interrupt)
                             .value_or(Verdict{test.name, Verdict::Result::error, "", "interrupted"}));
      print_verdict(context.report, test, verdicts.back());
    }
  }
  print_leftovers(context.report, suite);
  if (verdicts.empty()) {
    verdicts.push_back({"no tests", Verdict::Result::failed, "no_tests",
                        suite.tests.empty()
                            ? "found no tests: they are .toml, .mech and .replay files"
                            : fmt::format("the filters leave no tests, out of {}", suite.tests.size())});
    context.report.warn(verdicts.back().message);
  }
  if (junit) {
    junit->write(junit_report(context.app.name, verdicts));
    junit->close();
  }
  const Status status = summarise(context.report, verdicts);
  return interrupt.requested() ? Status::interrupted : status;
}

}  // namespace

void add_test_command(CommandLine& line) {
  Command command =
      line.add("test", "Run scenes and recordings against the baselines stored beside them",
               {"suite --update", "suite --junit report.xml", "suite --filter 'cart*seed-2' --sync-test"});
  auto& options = command.executes<TestOptions>(execute);
  command.list("PATH", "", options.paths, "Folders, scenes and recordings").required();
  command.flag("--update", options.update, "Write the baselines that are missing or out of date");
  command.list("--filter", "TEXT", options.filters, "Run only the tests with this in their names; * is any text");
  command.list("--exclude", "TEXT", options.exclusions, "Leave out the tests with this in their names");
  add_sync_test(command, options.sync_test);
  command.path("--junit", "FILE", options.junit, "Write a JUnit XML report");
  command.simulates();
}

}  // namespace pawl::app
