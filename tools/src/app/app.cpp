#include "pawl/app/app.hpp"

#include <fmt/core.h>

#include <cstdio>
#include <cstdlib>

#include "app/command_line.hpp"
#include "commands/commands.hpp"

namespace pawl::app {
namespace {

Execution chosen_execution() {
  const char* name = std::getenv("PAWL_SIMD");
  if (name == nullptr || *name == '\0') {
    return {};
  }
  std::string names;
  for (const Kernel kernel : available_kernels()) {
    if (to_string(kernel) == name) {
      return {kernel};
    }
    names += fmt::format(" {}", to_string(kernel));
  }
  throw InputError(fmt::format("PAWL_SIMD is '{}', but the kernels of this machine are:{}", name, names));
}

Status run(const Game& game, const AppDef& app, int argc, const char* const* argv) {
  const Request request = read_command_line(app, argc, argv);
  if (!request.command) {
    return Status::success;
  }
  const Context context{game, app, argv[0], chosen_execution(), Report(app.name, request.json)};
  const Status status = std::visit([&](const auto& options) { return execute(context, options); }, *request.command);
  if (std::ferror(stdout) != 0) {
    throw InputError("cannot write to standard output");
  }
  return status;
}

}  // namespace

Status status_of(const std::exception& error) {
  if (dynamic_cast<const CheckError*>(&error) != nullptr) {
    return Status::check_failed;
  }
  return dynamic_cast<const NetworkError*>(&error) != nullptr ? Status::network : Status::bad_input;
}

}  // namespace pawl::app

int pawl::run_app(const Game& game, const AppDef& app, int argc, const char* const* argv) {
  try {
    return static_cast<int>(app::run(game, app, argc, argv));
  } catch (const std::exception& error) {
    app::Report(app.name, false).warn(error.what());
    return static_cast<int>(app::status_of(error));
  }
}
