// What the window remembers from one run to the next.
#pragma once

#include <array>
#include <string>
#include <string_view>

#include "screens/screens.hpp"
#include "window/viewer.hpp"

namespace pawl::app {

struct Settings {
  std::string name = "player";
  /// Of the host that was last joined.
  std::string address{};
  /// Whether matches that begin at the start screen are recorded.
  bool record = true;
  render::Preferences view{};
};

struct SettingRange {
  float least;
  float most;
};
inline constexpr SettingRange sensitivity_range{0.1F, 5};
inline constexpr SettingRange interface_size_range{0.75F, 2};

/// Lines of `key = value`. What is missing or makes no sense keeps its default, so that the window always opens.
Settings parse_settings(std::string_view text);
std::string to_text(const Settings& settings);

}  // namespace pawl::app
