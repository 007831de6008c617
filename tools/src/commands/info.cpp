#include <fmt/core.h>

#include <array>
#include <ctime>

#include "app/files.hpp"
#include "commands/commands.hpp"
#include "pawl/sim/simulation.hpp"

namespace pawl::app {
namespace {

/// Each fact is a line for people, and a key of one event for programs.
class Facts {
 public:
  Facts(const Report& report, std::string_view kind) : report_(report), event_(kind) { line("kind", kind); }

  void add(std::string_view key, std::string_view value) {
    event_.text(key, value);
    line(key, value);
  }
  void add(std::string_view key, std::uint64_t value) {
    event_.count(key, value);
    line(key, std::to_string(value));
  }
  void add(std::string_view key, const std::vector<std::string>& values) {
    event_.texts(key, values);
    std::string list;
    for (const std::string& value : values) {
      list += fmt::format("{}'{}'", list.empty() ? "" : ", ", value);
    }
    line(key, list.empty() ? "none" : list);
  }
  void add_flag(std::string_view key, bool value) {
    event_.flag(key, value);
    line(key, value ? "yes" : "no");
  }
  void finish() const { report_.say(event_); }

 private:
  void line(std::string_view key, std::string_view value) const { report_.say(fmt::format("{:<17} {}", key, value)); }

  const Report& report_;
  JsonEvent event_;
};

std::string date_text(std::int64_t seconds) {
  const auto time = static_cast<std::time_t>(seconds);
  const std::tm* parts = std::gmtime(&time);
  std::array<char, 64> text{};
  const std::size_t size = parts == nullptr ? 0 : std::strftime(text.data(), text.size(), "%Y-%m-%dT%H:%M:%SZ", parts);
  return size == 0 ? "unknown" : std::string(text.data(), size);
}

void describe_scene(const Context& context, const std::string& name) {
  const Simulation simulation(open_scene(context, name), context.game);
  const World& world = simulation.world();
  const std::vector<BodyId> bodies = world.bodies();
  Facts facts(context.report, "scene");
  facts.add("bodies", bodies.size());
  for (const auto& [key, type] :
       {std::pair{"dynamic", BodyType::dynamic}, {"kinematic", BodyType::kinematic}, {"static", BodyType::immovable}}) {
    std::uint64_t count = 0;
    for (const BodyId body : bodies) {
      count += world.type(body) == type ? 1U : 0U;
    }
    facts.add(key, count);
  }
  facts.add("spawns", world.spawns().size());
  facts.add("tick_rate", world.definition().tick_rate);
  facts.add_flag("sleep", world.definition().sleep);
  facts.add("hash", to_string(simulation.hash()));
  facts.finish();
}

void describe_recording(const Context& context, const std::string& path) {
  const Recording recording = open_recording(context, path);
  const RecordingInfo& info = recording.info();
  const RecordingContents contents = describe(recording);
  Facts facts(context.report, "recording");
  facts.add("date", date_text(info.date));
  facts.add("game", info.game.name);
  facts.add("players", contents.players);
  facts.add("first_tick", info.first_tick);
  facts.add("last_tick", info.last_tick);
  facts.add("tick_rate", info.tick_rate);
  facts.add_flag("complete", info.complete);
  facts.add("items", contents.items);
  facts.add("keyframes", contents.keyframes);
  facts.add("file_bytes", contents.file_bytes);
  facts.add("keyframe_bytes", contents.keyframe_bytes);
  facts.add("tick_bytes", contents.tick_bytes);
  facts.add("hash_bytes", contents.hash_bytes);
  facts.add("motion_bytes", contents.motion_bytes);
  facts.add("program_version", info.program_version);
  facts.add("format_version", info.format_version);
  facts.add("physics_revision", info.physics_revision);
  facts.add("rules_version", info.game.rules_version);
  facts.add_flag("verifiable", !recording.incompatibility(context.game.identity()));
  facts.finish();
}

}  // namespace

Status execute(const Context& context, const InfoOptions& options) {
  if (names_recording(options.file)) {
    describe_recording(context, options.file);
  } else {
    describe_scene(context, options.file);
  }
  return Status::success;
}

}  // namespace pawl::app
