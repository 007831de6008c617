#pragma once

#include <deque>
#include <string>
#include <utility>

#include "text/report.hpp"

namespace pawl::app {

/// The log of a match: each line with its time, and the latest ones kept for the window.
class Journal {
 public:
  /// A quiet one prints only warnings.
  explicit Journal(const Report& report, bool quiet = false) : report_(report), quiet_(quiet) {}

  /// Prints one or the other.
  void say(JsonEvent event, const std::string& line);
  /// The same, for what the window already shows in its own way.
  void log(JsonEvent event, const std::string& line) const;
  /// Nothing with `--json`, and no time: for lines to copy, and for lists.
  void add(const std::string& line);
  void warn(const std::string& message);
  /// `finished` is promised to be the last line of standard output, and the same on every peer.
  void finish(const JsonEvent& event, const std::string& line);

  /// Since the last call, oldest first.
  std::deque<std::string> take_notices() { return std::exchange(notices_, {}); }

 private:
  void keep(const std::string& line);

  const Report& report_;
  bool quiet_;
  std::deque<std::string> notices_;
};

}  // namespace pawl::app
