// Chat and notices: the latest lines over the game, and all of them with a line to type.
#pragma once

#include <chrono>
#include <deque>
#include <string>
#include <vector>

namespace pawl::app {

class Chat {
 public:
  void add(const std::string& line);
  /// The line to type takes the keyboard, until Enter sends it or Escape drops it.
  void open();
  [[nodiscard]] bool is_open() const { return open_; }

  // These two add what was typed to the orders.
  /// At the bottom left of the window.
  void show(std::vector<std::string>& orders);
  /// In the caller's panel.
  void show_inside(float history_height, std::vector<std::string>& orders);

 private:
  struct Line {
    std::string text;
    std::chrono::steady_clock::time_point time;
  };

  void show_latest() const;

  std::deque<Line> lines_;
  std::string draft_;
  bool open_ = false;
  bool wants_focus_ = false;
};

}  // namespace pawl::app
