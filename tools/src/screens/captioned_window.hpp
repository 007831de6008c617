#pragma once

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "pawl/render/window.hpp"

namespace pawl::app {

/// A window with status lines, and help that F1 hides.
class CaptionedWindow {
 public:
  /// A diagram has no player to control, so it leaves out the `game_help`.
  CaptionedWindow(const std::string& title, std::vector<std::string> help, std::vector<std::string> game_help = {})
      : window_(title), help_(std::move(help)), game_help_(std::move(game_help)) {}

  Window* operator->() { return &window_; }

  std::vector<Key> read_keys() {
    std::vector<Key> keys = window_.read_keys();
    show_help_ = show_help_ != (std::ranges::count(keys, Key::f1) % 2 == 1);
    return keys;
  }

  void draw(const Frame& previous, const Frame& current, Fixed fraction, const std::vector<std::string>& status) {
    std::vector<std::string> lines = show_help_ ? help_for(current) : std::vector<std::string>{};
    lines.insert(lines.begin(), status.begin(), status.end());
    window_.draw(previous, current, fraction, lines);
  }

 private:
  [[nodiscard]] std::vector<std::string> help_for(const Frame& frame) const {
    std::vector<std::string> lines = help_;
    if (frame.diagram) {
      lines.emplace_back("W A S D pan, wheel zoom, O whole view, F1 help");
    } else {
      lines.insert(lines.end(), game_help_.begin(), game_help_.end());
      lines.emplace_back("Click to look, Esc frees the mouse, C camera, Tab next player, F1 help");
    }
    return lines;
  }

  Window window_;
  std::vector<std::string> help_;
  std::vector<std::string> game_help_;
  bool show_help_ = true;
};

}  // namespace pawl::app
