// The tables of controls.
#pragma once

#include <string>
#include <vector>

#include "screens/screens.hpp"

namespace pawl::app {

struct HelpSection {
  std::string title;
  /// Each is "KEYS: meaning", as in AppDef::controls.
  std::vector<std::string> lines;
};
using Help = std::vector<HelpSection>;

/// In heights of the font: what two columns of sections need.
inline constexpr float help_width = 54;

HelpSection camera_help(bool diagram);
HelpSection debugging_help();
Help replay_help(bool diagram);
Help game_help(const AppDef& app, const ScreenDef& screen, bool diagram);

/// In the caller's panel, in two columns if there is room.
void show_help_inside(const Help& help);
/// Over the game, which goes on.
void show_help(const Help& help);

}  // namespace pawl::app
