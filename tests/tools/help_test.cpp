// The help of a game that is not the arena, read as its user would copy from it.
#include <gmock/gmock.h>

#include <sstream>
#include <utility>

#include "commands/commands.hpp"

namespace pawl::app {
namespace {

std::optional<Request> request_of(const std::vector<std::string>& arguments) {
  CommandLine line({.name = "sumo", .scenes = {{"ring", "[world]"}}});
  add_commands(line);
  return line.read(arguments);
}

std::string help_of(const std::vector<std::string>& arguments) {
  testing::internal::CaptureStdout();
  request_of(arguments);
  return testing::internal::GetCapturedStdout();
}

/// The lines under a heading, each split into words as by a shell.
std::vector<std::vector<std::string>> listed_under(const std::string& help, const std::string& heading) {
  std::istringstream lines(help.substr(help.find(heading) + heading.size()));
  std::vector<std::vector<std::string>> listed;
  for (std::string line; std::getline(lines, line) && !line.empty();) {
    std::vector<std::string>& words = listed.emplace_back();
    char quote = 0;
    bool between = true;
    for (const char letter : line) {
      if (quote == 0 && letter == ' ') {
        between = true;
        continue;
      }
      if (std::exchange(between, false)) {
        words.emplace_back();
      }
      if (quote == 0 ? letter == '"' || letter == '\'' : letter == quote) {
        quote = quote == 0 ? letter : '\0';
      } else {
        words.back() += letter;
      }
    }
  }
  return listed;
}

TEST(Help, EveryCommandHasExamplesThatParseAndNameTheGame) {
  const std::string overview = help_of({"--help"});
  EXPECT_THAT(overview, testing::HasSubstr("default:\n  ring"));
  const auto commands = listed_under(overview, "Subcommands:\n");
  ASSERT_GE(commands.size(), 17U);
  for (const std::vector<std::string>& summary : commands) {
    const std::string help = help_of({summary[0], "--help"});
    EXPECT_THAT(help_of({"help", summary[0]}), testing::HasSubstr("Usage: sumo " + summary[0]));
    EXPECT_THAT(help, testing::Not(testing::ContainsRegex("pawl|arena")));
    const auto examples = listed_under(help, "Examples:\n");
    EXPECT_FALSE(examples.empty()) << summary[0];
    for (const std::vector<std::string>& words : examples) {
      EXPECT_EQ(words.at(0) + ' ' + words.at(1), "sumo " + summary[0]);
      const std::optional<Request> request = request_of({words.begin() + 1, words.end()});
      EXPECT_TRUE(request && request->execute) << testing::PrintToString(words);
    }
  }
}

}  // namespace
}  // namespace pawl::app
