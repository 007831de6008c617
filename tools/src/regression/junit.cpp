#include "regression/junit.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "text/escape.hpp"

namespace pawl::app {
namespace {

std::string case_element(std::string_view suite, const Verdict& verdict) {
  std::string text = for_xml(verdict.message);
  for (const std::string& line : verdict.details) {
    text += '\n' + for_xml(line);
  }
  std::string content = fmt::format("<system-out>{}</system-out>", text);
  if (verdict.result == Verdict::Result::failed) {
    content =
        fmt::format(R"(<failure type="{}" message="{}">{}</failure>)", verdict.reason, for_xml(verdict.message), text);
  } else if (verdict.result == Verdict::Result::error) {
    content = fmt::format(R"(<error type="error" message="{}">{}</error>)", for_xml(verdict.message), text);
  }
  return fmt::format("    <testcase classname=\"{}\" name=\"{}\" time=\"{:.3f}\">\n      {}\n    </testcase>\n",
                     for_xml(suite), for_xml(verdict.name), verdict.seconds, content);
}

}  // namespace

std::string junit_report(std::string_view suite, std::span<const Verdict> verdicts) {
  std::string cases;
  double seconds = 0;
  for (const Verdict& verdict : verdicts) {
    cases += case_element(suite, verdict);
    seconds += verdict.seconds;
  }
  const std::string totals =
      fmt::format(R"(name="{}" tests="{}" failures="{}" errors="{}" time="{:.3f}")", for_xml(suite), verdicts.size(),
                  std::ranges::count(verdicts, Verdict::Result::failed, &Verdict::result),
                  std::ranges::count(verdicts, Verdict::Result::error, &Verdict::result), seconds);
  return fmt::format(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
      "<testsuites {0}>\n  <testsuite {0}>\n{1}  </testsuite>\n</testsuites>\n",
      totals, cases);
}

}  // namespace pawl::app
