#include "pawl/app/app.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <new>

#include "commands/commands.hpp"

namespace pawl::app {
namespace {

Kernel chosen_kernel() {
  const char* name = std::getenv("PAWL_SIMD");
  if (name == nullptr || *name == '\0') {
    return best_kernel();
  }
  std::string names;
  for (const Kernel kernel : available_kernels()) {
    if (to_string(kernel) == name) {
      return kernel;
    }
    names += fmt::format(" {}", to_string(kernel));
  }
  throw InputError(fmt::format("PAWL_SIMD is '{}', but the kernels of this machine are:{}", name, names));
}

}  // namespace

Status run_command(detail::SizedGame game, const AppDef& app, const std::string& program_path,
                   const std::vector<std::string>& arguments) {
  CommandLine line(app);
  add_commands(line);
  const std::optional<Request> request = line.read(arguments);
  if (!request) {
    return Status::success;
  }
  const auto pool = request->threads > 1 ? std::make_unique<ThreadPool>(request->threads) : nullptr;
  const Context context{game.game(),
                        app,
                        program_path,
                        {.kernel = chosen_kernel(), .threads = pool.get()},
                        request->threads,
                        Report(app.name, request->json),
                        game,
                        request->muted};
  std::optional<Status> status;
  if (request->execute) {
    status = request->execute(context);
  } else if (arguments.empty()) {
    status = open_start_screen(context);
  }
  if (!status) {
    std::fputs(line.help().c_str(), stderr);
    throw InputError("name a command");
  }
  if (std::ferror(stdout) != 0) {
    throw InputError("cannot write to standard output");
  }
  return *status;
}

Status status_of(const std::exception& error) {
  if (dynamic_cast<const CheckError*>(&error) != nullptr) {
    return Status::check_failed;
  }
  return dynamic_cast<const NetworkError*>(&error) != nullptr ? Status::network : Status::bad_input;
}

}  // namespace pawl::app

int pawl::run_app(detail::SizedGame game, const AppDef& app, int argc, const char* const* argv) {
  // A limit on file size is then an error to report, like a full disk.
  std::signal(SIGXFSZ, SIG_IGN);
  try {
    const std::vector<std::string> arguments(argv + std::min(argc, 1), argv + argc);
    return static_cast<int>(app::run_command(game, app, argc > 0 ? argv[0] : app.name, arguments));
  } catch (const std::bad_alloc&) {
    app::Report(app.name, false).warn("out of memory");
    return static_cast<int>(app::Status::bad_input);
  } catch (const std::exception& error) {
    app::Report(app.name, false).warn(error.what());
    return static_cast<int>(app::status_of(error));
  }
}
