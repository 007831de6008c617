#include <cstdlib>

#include "commands/commands.hpp"
#include "screens/screens.hpp"

namespace pawl::app {
namespace {

bool is_set(const char* variable) {
  const char* value = std::getenv(variable);
  return value != nullptr && *value != '\0';
}

}  // namespace

std::optional<Status> open_start_screen(const Context& context) {
  const auto launch = [&](const std::vector<std::string>& arguments) {
    run_command(context.game, context.app, context.program_path, arguments);
  };
  const bool shown = (is_set("DISPLAY") || is_set("WAYLAND_DISPLAY")) && show_start_screen(context, launch);
  return shown ? std::optional(Status::success) : std::nullopt;
}

}  // namespace pawl::app
