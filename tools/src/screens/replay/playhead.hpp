// Where a recording is being watched, and how fast. It reads no file and no clock.
#pragma once

#include <array>
#include <vector>

#include "app/files.hpp"

namespace pawl::app {

class Playhead {
 public:
  static constexpr std::array speeds{0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0};

  /// It passes over the ticks that are missing before each restart.
  Playhead(TickSpan span, std::uint32_t tick_rate, std::vector<Restart> restarts);

  void advance(double seconds);
  /// A tick outside the span means its end, and a missing one the next that there is.
  void go_to(TickNumber tick);
  void move_by(std::int64_t ticks);
  /// Also pauses.
  void step(std::int64_t ticks);
  /// At the end, it starts again.
  void toggle_pause();
  void pause();
  /// To a place in `speeds`, or the nearest.
  void set_gear(int gear);

  [[nodiscard]] TickNumber tick() const { return tick_; }
  /// How far the picture has come from the tick before. It is 1 while nothing runs.
  [[nodiscard]] double fraction() const { return fraction_; }
  [[nodiscard]] bool is_running() const { return !paused_ && (tick_ < span_.to || fraction_ < 1); }
  [[nodiscard]] int gear() const { return gear_; }
  [[nodiscard]] double speed() const { return speeds.at(static_cast<std::size_t>(gear_)); }
  [[nodiscard]] TickSpan span() const { return span_; }
  [[nodiscard]] std::uint32_t tick_rate() const { return tick_rate_; }

 private:
  void land(TickNumber tick, bool forwards);

  TickSpan span_;
  std::uint32_t tick_rate_;
  std::vector<Restart> restarts_;
  TickNumber tick_ = 0;
  double fraction_ = 1;
  int gear_ = 3;
  bool paused_ = false;
};

}  // namespace pawl::app
