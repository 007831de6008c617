// Runs the built program as a user would, in a folder of the test's own.
#pragma once

#include <gmock/gmock.h>
#include <sys/types.h>

#include <array>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace pawl::test {

using Arguments = std::vector<std::string>;
using Environment = std::map<std::string, std::string>;

/// Throws if the condition does not come to hold within a time that even a loaded machine should meet.
void wait_until(const std::function<bool()>& condition, const std::string& what);

/// The value of a key in one flat JSON object, without a string's quotes. Empty if it is missing.
std::string value_of(const std::string& json, const std::string& key);

/// It is killed if it is still running when this goes.
class Process {
 public:
  Process(const Arguments& command, const std::filesystem::path& logs, const Environment& environment);
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  void signal(int number) const;
  /// On its standard input.
  void type(const std::string& line) const;
  void wait_for_error(const std::string& text) const;
  /// Waits for it to end. Negative for a signal.
  int status();
  [[nodiscard]] std::string output() const;
  [[nodiscard]] std::string errors() const;
  /// Waits for the first whole line of output that holds the text.
  std::string line_with(const std::string& text);
  std::string event(const std::string& kind) { return line_with(R"("event":")" + kind + '"'); }

 private:
  bool has_ended();

  std::string logs_;
  /// The two ends of a pipe.
  std::array<int, 2> input_{};
  pid_t id_ = 0;
  std::optional<int> status_;
};

class Program : public testing::Test {
 protected:
  Program();
  ~Program() override;

  Process& start_other(const Arguments& command);
  Process& start(Arguments arguments);
  /// Expects success, and returns standard output.
  std::string run(const Arguments& arguments);
  /// The same with `--json`, and only the last line.
  std::string last_event(Arguments arguments);
  /// Expects that exit status, and returns standard error.
  std::string refusal(const Arguments& arguments, int status = 2);

  [[nodiscard]] std::filesystem::path path(const std::string& name) const { return folder_ / name; }
  void write(const std::string& name, const std::string& content) const;
  [[nodiscard]] std::string read(const std::string& name) const;
  /// Writes yard.toml: a floor, and a crate that falls onto it.
  void write_yard() const;
  /// Waits until a recording that is being written has reached the tick.
  void wait_for_tick(const std::string& recording, std::uint64_t tick) const;

  /// What `start` and `run` run.
  std::string executable;
  /// Added to the test's own. There is no display unless a test sets one.
  Environment environment{
      {"DISPLAY", ""}, {"WAYLAND_DISPLAY", ""}, {"PAWL_SIMD", ""}, {"PAWL_PASSWORD", ""}, {"ALSOFT_DRIVERS", "null"}};

 private:
  std::filesystem::path folder_;
  std::vector<std::unique_ptr<Process>> processes_;
};

}  // namespace pawl::test
