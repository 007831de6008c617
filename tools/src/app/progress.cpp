#include "app/progress.hpp"

#include <fmt/core.h>

#include <utility>

namespace pawl::app {

Progress::Progress(const Report& report, std::string file, TickNumber first, TickNumber last, const char* stage)
    : report_(report), file_(std::move(file)), first_(first), last_(last), stage_(stage) {}

void Progress::reach(TickNumber tick) {
  if (tick <= first_ || tick >= last_) {
    return;
  }
  const std::uint64_t percent = 100 * (tick - first_) / (last_ - first_);
  const std::uint64_t before = std::exchange(percent_, percent);
  if (percent / 10 != before / 10) {
    report_.say(JsonEvent("progress")
                    .text("stage", stage_)
                    .count("done", tick - first_)
                    .count("total", last_ - first_)
                    .text("file", file_));
  }
  if (const auto now = std::chrono::steady_clock::now();
      percent != before && now - last_line_ >= std::chrono::seconds(1)) {
    last_line_ = now;
    report_.say(fmt::format("{}: {}%, at tick {} of {}", file_, percent, tick, last_));
  }
}

}  // namespace pawl::app
