// All that the program prints goes through here, and is escaped here.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "pawl/sim/basics.hpp"
#include "pawl/sim/fixed.hpp"

namespace pawl::app {

/// One line of `--json`.
class JsonEvent {
 public:
  explicit JsonEvent(std::string_view kind);

  JsonEvent& text(std::string_view key, std::string_view value);
  JsonEvent& texts(std::string_view key, std::span<const std::string> values);
  /// None is null.
  JsonEvent& count(std::string_view key, std::optional<std::uint64_t> value);
  /// With nine decimals.
  JsonEvent& number(std::string_view key, std::optional<double> value);
  JsonEvent& number(std::string_view key, Fixed value);
  JsonEvent& numbers(std::string_view key, std::span<const double> values);
  JsonEvent& integers(std::string_view key, std::span<const std::int32_t> values);
  /// An object with a member for each name.
  JsonEvent& numbers(std::string_view key, std::span<const std::string> names, std::span<const Fixed> values);
  JsonEvent& flag(std::string_view key, bool value);

  [[nodiscard]] std::string line() const { return "{" + members_ + "}"; }

 private:
  JsonEvent& add(std::string_view key, std::string_view json);

  std::string members_;
};

JsonEvent finished_event(TickNumber tick, Hash hash);
/// "tick 300, hash 0123456789abcdef".
std::string describe_state(TickNumber tick, Hash hash);

class Report {
 public:
  Report(std::string program, bool json) : program_(std::move(program)), json_(json) {}

  /// Prints one or the other.
  void say(const JsonEvent& event, std::string_view line) const;
  /// Only with `--json`.
  void say(const JsonEvent& event) const;
  /// Only without it.
  void say(std::string_view line) const;
  /// Errors and warnings, on standard error.
  void warn(std::string_view message) const;

 private:
  std::string program_;
  bool json_;
};

}  // namespace pawl::app
