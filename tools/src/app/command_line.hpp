#pragma once

#include "app/options.hpp"
#include "pawl/app/app.hpp"

namespace pawl::app {

struct Request {
  /// None if the answer was help or the version, which has then been printed.
  std::optional<Command> command{};
  bool json = false;
};

/// Throws InputError.
Request read_command_line(const AppDef& app, int argc, const char* const* argv);

}  // namespace pawl::app
