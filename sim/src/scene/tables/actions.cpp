#include "scene/tables/actions.hpp"

#include "pawl/sim/breaking.hpp"
#include "pawl/sim/character.hpp"
#include "pawl/sim/joint.hpp"
#include "pawl/sim/platform.hpp"
#include "platforms/checks.hpp"
#include "triggers/actions.hpp"

namespace pawl::scene {
namespace {

using ActionKind = Action::Kind;

/// The body under the key `body`, which must suit the action.
template <class Suits>
BodyId suitable_body(Table& table, const Scene& scene, const Suits& suits, const char* otherwise) {
  const Entry entry = table.entry("body");
  const BodyId body = body_named(entry, scene);
  if (!suits(body)) {
    entry.refuse(in_quotes(scene.world.name(body)) + ' ' + otherwise);
  }
  return body;
}

void read_any_body(Table& table, const Scene& scene, Action& action) {
  action.body = body_named(table.entry("body"), scene);
}

void read_impulse(Table& table, const Scene& scene, Action& action) {
  const auto is_dynamic = [&](BodyId body) { return scene.world.type(body) == BodyType::dynamic; };
  action.body = suitable_body(table, scene, is_dynamic, "is not dynamic, so an impulse cannot move it");
  action.impulse = table.require<ScaledVector3>("impulse");
  table.read("point", action.point);
}

void read_explosion(Table& table, const Scene& /*scene*/, Action& action) {
  const ExplosionDef defaults;
  action.point = table.require<Vector3>("position");
  action.radius = defaults.radius;
  action.value = defaults.damage;
  table.read("radius", action.radius);
  table.read("damage", action.value);
}

void read_damage(Table& table, const Scene& scene, Action& action) {
  const auto can_break = [&](BodyId body) { return health(scene.world, body).has_value(); };
  action.body = suitable_body(table, scene, can_break, "has no health, so it cannot be damaged");
  action.value = table.require<Fixed>("damage");
}

void read_platform(Table& table, const Scene& scene, Action& action) {
  const auto has_path = [&](BodyId body) { return path_state(scene.world, body) != PathState::none; };
  action.body = suitable_body(table, scene, has_path, "has no path");
}

void read_lamp(Table& table, const Scene& scene, Action& action) {
  action.light = LightId{static_cast<std::uint32_t>(scene.lights.find(table.entry("light")))};
}

void read_toggle(Table& table, const Scene& scene, Action& action) {
  if (table.find("body")) {
    read_platform(table, scene, action);
  } else {
    read_lamp(table, scene, action);
  }
}

void read_temperature(Table& table, const Scene& /*scene*/, Action& action) {
  action.value = table.require<Fixed>("value");
}

void read_person(Table& table, const Scene& scene, Action& action) {
  const auto is_person = [&](BodyId body) { return is_character(scene.world, body); };
  action.body = suitable_body(table, scene, is_person, "is not a character");
}

void read_walk(Table& table, const Scene& scene, Action& action) {
  read_person(table, scene, action);
  action.velocity = table.require<Vector3>("velocity");
}

void read_any_joint(Table& table, const Scene& scene, Action& action) {
  action.joint = JointId{scene.joints.find(table.entry("joint"))};
}

void read_motor(Table& table, const Scene& scene, Action& action) {
  read_any_joint(table, scene, action);
  if (!motor_of(scene.world, action.joint)) {
    table.entry("joint").refuse(in_quotes(table.require<std::string>("joint")) + " has no motor");
  }
  action.value = table.require<Fixed>("speed");
}

struct ActionReader {
  ActionKind kind;
  void (*read)(Table&, const Scene&, Action&);
};

constexpr auto action_readers = std::to_array<Choice<ActionReader>>({
    {"remove", {ActionKind::remove, read_any_body}},
    {"impulse", {ActionKind::impulse, read_impulse}},
    {"temperature", {ActionKind::temperature, read_temperature}},
    {"explode", {ActionKind::explode, read_explosion}},
    {"damage", {ActionKind::damage, read_damage}},
    {"start", {ActionKind::start, read_platform}},
    {"stop", {ActionKind::stop, read_platform}},
    {"reverse", {ActionKind::reverse, read_platform}},
    {"switch_on", {ActionKind::switch_on, read_lamp}},
    {"switch_off", {ActionKind::switch_off, read_lamp}},
    {"toggle", {ActionKind::toggle, read_toggle}},
    {"break_light", {ActionKind::break_light, read_lamp}},
    {"walk", {ActionKind::walk, read_walk}},
    {"jump", {ActionKind::jump, read_person}},
    {"motor", {ActionKind::motor, read_motor}},
    {"remove_joint", {ActionKind::remove_joint, read_any_joint}},
});

}  // namespace

Action read_action(Table& table, const Scene& scene, const char* time_key) {
  Fixed seconds;
  table.read(time_key, seconds);
  checks::seconds(time_key, seconds);
  const ActionReader reader = choose(table.entry("action"), action_readers);
  Action action{.tick = static_cast<TickNumber>(round(seconds * scene.world.definition().tick_rate)),
                .kind = reader.kind};
  reader.read(table, scene, action);
  table.finish();
  check_action(action);
  return action;
}

void read_event(Table& table, Scene& scene) {
  table.entry("at");
  scene.world.schedule(read_action(table, scene, "at"));
}

}  // namespace pawl::scene
