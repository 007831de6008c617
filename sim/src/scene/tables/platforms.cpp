// A body's path, and the tables of lights, teleporters, jump pads and triggers.
#include "pawl/sim/light.hpp"
#include "pawl/sim/platform.hpp"
#include "pawl/sim/teleporter.hpp"
#include "pawl/sim/trigger.hpp"
#include "platforms/checks.hpp"
#include "scene/tables/actions.hpp"

namespace pawl::scene {
namespace {

constexpr auto path_modes = std::to_array<Choice<PathDef::Mode>>({
    {"once", PathDef::Mode::once},
    {"round_trip", PathDef::Mode::round_trip},
    {"shuttle", PathDef::Mode::shuttle},
    {"loop", PathDef::Mode::loop},
});

constexpr auto blocked_responses = std::to_array<Choice<PathDef::Blocked>>({
    {"stop", PathDef::Blocked::stop},
    {"reverse", PathDef::Blocked::reverse},
    {"press", PathDef::Blocked::press},
});

constexpr auto trigger_kinds = std::to_array<Choice<TriggerDef::Kind>>({
    {"region", TriggerDef::Kind::region},
    {"use", TriggerDef::Kind::use},
    {"timer", TriggerDef::Kind::timer},
    {"plate", TriggerDef::Kind::plate},
});

/// A definition's error is given the line of its key within this entry, which may be one of a list.
template <class Read>
auto blaming(const Entry& entry, const Read& read) {
  try {
    return read();
  } catch (const DefinitionError& error) {
    throw Mistake(line_of_key(entry.value, error.key()), error.what());
  }
}

void read_wait(Table& table, const char* key, std::optional<Fixed>& seconds) {
  const std::optional<Entry> entry = table.find(key);
  const auto* word = entry ? std::get_if<std::string>(&entry->value.content) : nullptr;
  if (word == nullptr) {
    table.read(key, seconds);
    checks::seconds(key, seconds.value_or(0));
  } else if (lower_case(*word) == "trigger") {
    seconds.reset();
  } else {
    entry->refuse_type(R"(a number of seconds or "trigger")");
  }
}

/// Unlike a rotation, it keeps whole turns.
Vector3 turn_of(const Entry& entry) {
  Table table(entry, "a table, as in { axis = [0, 1, 0], degrees = 90 }");
  const auto axis = table.require<Vector3>("axis");
  const auto degrees = table.require<Fixed>("degrees");
  table.finish();
  if (axis == Vector3{}) {
    table.entry("axis").refuse("must not be [0, 0, 0]");
  }
  return normalized(axis) * radians(degrees);
}

Waypoint waypoint_of(const Entry& entry) {
  Waypoint point;
  if (std::holds_alternative<List>(entry.value.content)) {
    convert(entry, point.position);
    return point;
  }
  Table table(entry, "a list of places, as in [[0, 0, 0], [0, 5, 0]]");
  table.read("position", point.position);
  if (const std::optional<Entry> turn = table.find("turn")) {
    point.turn = turn_of(*turn);
  }
  read_wait(table, "wait", point.wait);
  table.finish();
  return point;
}

PathDef path_of(const Entry& entry) {
  Table table(entry, "a table, as in { points = [[0, 0, 0], [0, 5, 0]], speed = 1 }");
  PathDef path;
  for (const Entry& point : table.entry("points").elements("a list of places, as in [[0, 0, 0], [0, 5, 0]]")) {
    path.points.push_back(blaming(point, [&] { return waypoint_of(point); }));
  }
  table.read("speed", path.speed);
  table.read("return_speed", path.return_speed);
  table.read("turn_speed", path.turn_speed);
  table.read("return_turn_speed", path.return_turn_speed);
  read_wait(table, "start", path.start);
  table.read("mode", path.mode, path_modes);
  table.read("blocked", path.blocked, blocked_responses);
  table.read("pivot", path.pivot);
  table.finish();
  return path;
}

void read_mask(Table& table, std::uint32_t& mask) {
  if (const std::optional<Entry> found = table.find("mask")) {
    mask = layers_of(*found);
  }
}

void read_cause(Table& table, const Scene& scene, TriggerDef& trigger) {
  using Kind = TriggerDef::Kind;
  if (trigger.kind == Kind::timer) {
    table.read("every", trigger.every);
    checks::seconds("every", trigger.every);
    trigger.at = table.find("at") || trigger.every == 0 ? table.require<Fixed>("at") : trigger.every;
    return;
  }
  if (trigger.kind == Kind::plate || table.find("body")) {
    trigger.body = body_named(table.entry("body"), scene);
  } else if (trigger.kind == Kind::region) {
    trigger.region = {table.require<Vector3>("min"), table.require<Vector3>("max")};
  } else {
    trigger.position = table.require<Vector3>("position");
  }
  if (trigger.kind == Kind::use) {
    table.read("reach", trigger.reach);
  } else if (trigger.kind == Kind::plate) {
    table.read("weight", trigger.weight);
  }
  read_mask(table, trigger.mask);
}

void read_actions(Table& table, const Scene& scene, std::string_view key, std::vector<Action>& actions) {
  constexpr std::string_view wanted = R"(a list of tables, as in [{ action = "start", body = "door" }])";
  const std::optional<Entry> list = table.find(key);
  for (const Entry& entry : list ? list->elements(wanted) : std::vector<Entry>()) {
    Table keys(entry, wanted);
    actions.push_back(blaming(entry, [&] { return read_action(keys, scene, "delay"); }));
  }
}

}  // namespace

BodyExtra read_path(Table& table) {
  const std::optional<Entry> entry = table.find("path");
  if (!entry) {
    return {};
  }
  return [path = path_of(*entry), placed = table.find("position").has_value()](Scene& scene, BodyId body) {
    if (!placed && !path.points.empty() && path.points[0].position) {
      checks::place("points", *path.points[0].position);
      scene.world.set_pose(body, {*path.points[0].position, scene.world.pose(body).rotation});
    }
    set_path(scene.world, body, path);
  };
}

void read_light(Table& table, Scene& scene) {
  LightDef light;
  table.read("name", light.name);
  table.read("ambient", light.ambient);
  if (const std::optional<Entry> carrier = table.find("body")) {
    light.body = body_named(*carrier, scene);
    light.position = scene.world.pose(light.body).position;
  } else if (!light.ambient) {
    table.entry("position");
  }
  if (!light.ambient) {
    table.read("position", light.position);
    table.read("range", light.range);
  }
  table.read("brightness", light.brightness);
  table.read("colour", light.colour);
  table.read("on", light.on);
  table.finish();
  const LightId id = add_light(scene.world, light);
  if (!light.name.empty()) {
    scene.lights.add(light.name, table.entry("name"), static_cast<std::uint32_t>(id));
  }
}

void read_teleporter(Table& table, Scene& scene) {
  TeleporterDef gate{.position = table.require<Vector3>("position")};
  table.read("radius", gate.radius);
  gate.destination = table.require<Vector3>("destination");
  read_mask(table, gate.mask);
  table.finish();
  add_teleporter(scene.world, gate);
}

void read_jump_pad(Table& table, Scene& scene) {
  JumpPadDef pad{.position = table.require<Vector3>("position")};
  table.read("radius", pad.radius);
  table.read("velocity", pad.velocity);
  table.read("target", pad.target);
  if (!pad.velocity) {
    table.read("height", pad.height);
  }
  read_mask(table, pad.mask);
  table.finish();
  add_jump_pad(scene.world, pad);
}

void read_trigger(Table& table, Scene& scene) {
  TriggerDef trigger{.kind = choose(table.entry("kind"), trigger_kinds)};
  table.read("name", trigger.name);
  read_cause(table, scene, trigger);
  read_actions(table, scene, "actions", trigger.actions);
  read_actions(table, scene, "release", trigger.release);
  table.read("hold", trigger.hold);
  table.read("cooldown", trigger.cooldown);
  table.read("once", trigger.once);
  table.finish();
  add_trigger(scene.world, trigger);
}

}  // namespace pawl::scene
