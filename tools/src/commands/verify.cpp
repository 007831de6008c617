#include "pawl/replay/verify.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "commands/commands.hpp"

namespace pawl::app {

Status execute(const Context& context, const VerifyOptions& options) {
  Status worst = Status::success;
  for (const std::string& file : options.files) {
    try {
      const Verified end = verify(Recording(file), context.game, context.execution);
      context.report.say(finished_event(end.tick, end.hash).flag("complete", end.complete).text("file", file),
                         fmt::format("{}: verified to {}{}", file, describe_state(end.tick, end.hash),
                                     end.complete ? "" : ", where it is cut short"));
    } catch (const Error& error) {
      context.report.warn(error.what());
      worst = std::max(worst, status_of(error));
    }
  }
  return worst;
}

}  // namespace pawl::app
