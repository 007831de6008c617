// Gives any Game the whole command line: run, play, host, join, replay and the rest. See docs/commands.md.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "pawl/sim/detail/sized_game.hpp"
#include "pawl/sim/game.hpp"

namespace pawl {

/// A scene inside the program, which commands find by its name.
struct ShippedScene {
  /// The text is TOML, or a mechanism's script if this ends in ".mech". Users leave that ending out.
  std::string_view name{};
  std::string_view text{};
};

struct AppDef {
  /// The program's, in help, errors and window titles.
  std::string name = "pawl";
  std::string summary{};
  /// The first is the default.
  std::vector<ShippedScene> scenes{};
  /// What the game's buttons do, for the help: each line is "KEYS: meaning", such as "Left click or F: throw".
  std::vector<std::string> controls{};
  /// The program's own, which `--version` gives before Pawl's. If empty, it gives only Pawl's.
  std::string version{};
};

/// The whole of `main`, for any Game: it reports errors itself, and returns the exit status.
int run_app(detail::SizedGame game, const AppDef& app, int argc, const char* const* argv);

}  // namespace pawl
