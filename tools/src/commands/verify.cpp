#include "pawl/replay/verify.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "app/progress.hpp"
#include "commands/commands.hpp"

namespace pawl::app {
namespace {

struct VerifyOptions {
  std::vector<std::string> files{};
};

Status execute(const Context& context, const VerifyOptions& options) {
  Status worst = Status::success;
  for (const std::string& file : options.files) {
    try {
      const Recording recording(file);
      Progress progress(context.report, file, recording.info().first_tick, recording.info().last_tick);
      const Verified end =
          verify(recording, context.game, context.execution, [&](TickNumber tick) { progress.reach(tick); });
      for (const auto& [after, tick] : recording.info().restarts) {
        context.report.say(JsonEvent("restart").count("after_tick", after).count("tick", tick).text("file", file),
                           fmt::format("{}: after tick {} it goes on from a snapshot of tick {}", file, after, tick));
      }
      context.report.say(finished_event(end.tick, end.hash).flag("complete", end.complete).text("file", file),
                         fmt::format("{}: verified to {}{}", file, describe_state(end.tick, end.hash),
                                     end.complete ? "" : ", where it is cut short; whatever followed is missing"));
    } catch (const Error& error) {
      context.report.warn(error.what());
      worst = std::max(worst, status_of(error));
    }
  }
  return worst;
}

}  // namespace

void add_verify_command(CommandLine& line) {
  Command command = line.add("verify", "Simulate recordings again and compare every hash", {"match.replay"});
  auto& options = command.executes<VerifyOptions>(execute);
  command.list("FILE", "", options.files, "Recordings").required();
  command.simulates();
}

}  // namespace pawl::app
