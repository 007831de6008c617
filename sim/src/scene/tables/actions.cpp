#include "scene/tables/tables.hpp"

namespace pawl::scene {
namespace {

/// In seconds. Times the highest tick rate, it fits in a Fixed.
constexpr int latest_event = 1'000'000;

Action read_remove(Table& table, const Scene& scene) {
  return {.kind = Action::Kind::remove, .body = body_named(table.entry("body"), scene)};
}

Action read_impulse(Table& table, const Scene& scene) {
  const Entry body = table.entry("body");
  Action action{.kind = Action::Kind::impulse, .body = body_named(body, scene)};
  if (scene.world.type(action.body) != BodyType::dynamic) {
    body.refuse(in_quotes(scene.world.name(action.body)) + " is not dynamic, so an impulse cannot move it");
  }
  action.impulse = table.require<ScaledVector3>("impulse");
  table.read("point", action.point);
  return action;
}

constexpr auto actions = std::to_array<Choice<Action (*)(Table&, const Scene&)>>({
    {"remove", read_remove},
    {"impulse", read_impulse},
});

}  // namespace

void read_event(Table& table, Scene& scene) {
  const auto seconds = table.require<Fixed>("at");
  if (seconds < 0 || seconds > latest_event) {
    table.entry("at").refuse("must be from 0 to " + std::to_string(latest_event) + " seconds");
  }
  Action action = choose(table.entry("action"), actions)(table, scene);
  table.finish();
  action.tick = static_cast<TickNumber>(round(seconds * scene.world.definition().tick_rate));
  scene.world.schedule(action);
}

}  // namespace pawl::scene
