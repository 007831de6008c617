#include "commands/commands.hpp"

namespace pawl::app {

std::optional<Status> open_start_screen(const Context& /*context*/) { return std::nullopt; }

}  // namespace pawl::app
