#pragma once

#include <chrono>
#include <string>

#include "text/report.hpp"

namespace pawl::app {

/// Says how far work on a recording has come: for programs at each tenth, and for people at most once a second.
class Progress {
 public:
  Progress(const Report& report, std::string file, TickNumber first, TickNumber last, const char* stage = "replaying");

  void reach(TickNumber tick);

 private:
  const Report& report_;
  std::string file_;
  TickNumber first_;
  TickNumber last_;
  const char* stage_;
  std::uint64_t percent_ = 0;
  std::chrono::steady_clock::time_point last_line_ = std::chrono::steady_clock::now();
};

}  // namespace pawl::app
