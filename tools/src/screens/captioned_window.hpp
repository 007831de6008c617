#pragma once

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "pawl/render/window.hpp"

namespace pawl::app {

/// A window with a status line, and help that F1 hides.
class CaptionedWindow {
 public:
  CaptionedWindow(const std::string& title, std::vector<std::string> help) : window_(title), help_(std::move(help)) {
    help_.emplace_back("Click to look, Esc frees the mouse, C camera, Tab next player, F1 help");
  }

  Window* operator->() { return &window_; }

  std::vector<Key> read_keys() {
    std::vector<Key> keys = window_.read_keys();
    show_help_ = show_help_ != (std::ranges::count(keys, Key::f1) % 2 == 1);
    return keys;
  }

  void draw(const Frame& previous, const Frame& current, Fixed fraction, const std::string& status) {
    std::vector<std::string> lines = show_help_ ? help_ : std::vector<std::string>{};
    if (!status.empty()) {
      lines.insert(lines.begin(), status);
    }
    window_.draw(previous, current, fraction, lines);
  }

 private:
  Window window_;
  std::vector<std::string> help_;
  bool show_help_ = true;
};

}  // namespace pawl::app
