// What a trigger does about its cause, and the public functions.
#include "triggers/triggers.hpp"

#include <algorithm>

#include "platforms/bearing.hpp"
#include "triggers/sight.hpp"

namespace pawl {
namespace {

using TriggerKind = TriggerDef::Kind;

TickNumber after(const World& world, Fixed seconds) {
  return world.tick() + static_cast<TickNumber>(round(seconds * world.definition().tick_rate));
}

void schedule(World& world, const std::vector<Action>& actions) {
  for (Action action : actions) {
    action.tick += world.tick();
    try {
      world.schedule(action);
    } catch (const DefinitionError&) {
      // The schedule is full, and a step must not fail half done.
      return;
    }
  }
}

bool is_ready(const World& world, const TriggerState& state) { return !state.spent && world.tick() >= state.ready_at; }

/// When a trigger must be looked at again, if nothing stirs it before.
std::optional<TickNumber> next_look(const World& world, const TriggerState& state, bool has_cause) {
  if (state.spent && !state.active) {
    return std::nullopt;
  }
  if (state.witness != BodyId{} || state.contrary_ticks > 0) {
    return world.tick() + 1;
  }
  std::optional<TickNumber> tick = state.active ? state.release_at : std::nullopt;
  if (has_cause && !state.active) {
    tick = state.ready_at;
  }
  return tick && state.due_at ? std::min(tick, state.due_at) : (tick ? tick : state.due_at);
}

const Trigger* find(const World& world, TriggerId trigger) {
  const auto* triggers = systems_of(world).find<Triggers>();
  return triggers != nullptr ? triggers->roster.find(static_cast<std::uint32_t>(trigger)) : nullptr;
}

const Trigger& trigger_of(const World& world, TriggerId trigger) {
  const Trigger* found = find(world, trigger);
  if (found == nullptr) {
    refuse_fixture_id("trigger", static_cast<std::uint32_t>(trigger));
  }
  return *found;
}

/// The nearest point of a switch, if that is within reach.
std::optional<Vector3> handle_of(const World& world, const TriggerRule& rule, const Vector3& from) {
  if (rule.body == BodyId{}) {
    return length(rule.position - from) <= rule.reach ? std::optional(rule.position) : std::nullopt;
  }
  if (world.contains(rule.body) &&
      length(world.centre_of_mass(rule.body) - from) <= reach_of(world, rule.body) + rule.reach) {
    for (const Proximity& near : world.near_point(from, rule.reach, {.sensors = true})) {
      if (near.body == rule.body) {
        return near.distance > 0 ? near.on_body : from;
      }
    }
  }
  return std::nullopt;
}

}  // namespace

void Triggers::respond(World& world, Trigger trigger, const Cause& cause) {
  const TriggerRule& rule = *trigger.rule;
  TriggerState& state = trigger.state;
  if (cause && !state.active && is_ready(world, state)) {
    state.active = true;
    state.spent = rule.once;
    state.ready_at = after(world, rule.cooldown);
    state.activator = *cause;
    schedule(world, rule.actions);
    unreported.push_back({TriggerEvent::Kind::activated, trigger.id, state.activator});
  }
  // A press or a timer's beat is gone as soon as it has come.
  const bool lasts = cause && (rule.kind == TriggerKind::region || rule.kind == TriggerKind::plate);
  if (lasts) {
    state.release_at.reset();
  } else if (state.active && (cause || !state.release_at)) {
    state.release_at = after(world, rule.hold);
  }
  if (state.active && state.release_at && *state.release_at <= world.tick()) {
    state.active = false;
    state.release_at.reset();
    schedule(world, rule.release);
    unreported.push_back({TriggerEvent::Kind::released, trigger.id, state.activator});
  }
  set_alarm(trigger.key(), next_look(world, state, lasts));
  if (state != roster.find(trigger.key())->state) {
    roster.put(std::move(trigger));
  }
}

TriggerId add_trigger(World& world, const TriggerDef& definition) {
  check_rule(definition, world.definition());
  Trigger trigger{.rule = Sealed(TriggerRule{definition})};
  if ((definition.body != BodyId{} || definition.kind == TriggerKind::plate) && !world.contains(definition.body)) {
    throw DefinitionError("body", "is not in the world");
  }
  if (definition.kind == TriggerKind::region && !trigger.rule->is_box() && !world.definition(definition.body).sensor) {
    throw DefinitionError("body", "must be a sensor, to serve as a region");
  }
  auto& triggers = systems_of(world).use<Triggers>();
  trigger.id = TriggerId{next_fixture_id("trigger", triggers.roster.size(), triggers.last_id)};
  triggers.roster.put(trigger);
  triggers.index(trigger);
  if (definition.kind == TriggerKind::timer) {
    wind_timer(trigger.state, world.tick(), definition.at * world.definition().tick_rate);
    const Cause cause = sense(world, trigger, {});
    triggers.respond(world, trigger, cause);
  } else {
    // What already sleeps there would never stir it.
    triggers.set_alarm(trigger.key(), world.tick());
  }
  return trigger.id;
}

bool contains(const World& world, TriggerId trigger) { return find(world, trigger) != nullptr; }

std::optional<TriggerId> find_trigger(const World& world, std::string_view name) {
  const auto* triggers = systems_of(world).find<Triggers>();
  for (std::uint32_t position = 0; triggers != nullptr && position < triggers->roster.size(); ++position) {
    if (triggers->roster[position].rule->name == name) {
      return triggers->roster[position].id;
    }
  }
  return std::nullopt;
}

std::vector<TriggerDef> trigger_definitions(const World& world) {
  const auto* triggers = systems_of(world).find<Triggers>();
  std::vector<TriggerDef> definitions;
  for (std::uint32_t position = 0; triggers != nullptr && position < triggers->roster.size(); ++position) {
    definitions.push_back(*triggers->roster[position].rule);
  }
  return definitions;
}

void remove_trigger(World& world, TriggerId trigger) {
  const Trigger removed = trigger_of(world, trigger);
  auto& triggers = systems_of(world).use<Triggers>();
  triggers.unindex(removed);
  triggers.set_alarm(removed.key(), std::nullopt);
  triggers.roster.erase(removed.key());
}

bool is_active(const World& world, TriggerId trigger) { return trigger_of(world, trigger).state.active; }

std::optional<TriggerId> use_trigger(World& world, BodyId user, const Vector3& from) {
  checks::place("position", from);
  const std::uint32_t layers = world.definition(user).layers;
  auto* triggers = systems_of(world).find<Triggers>();
  std::optional<Trigger> nearest;
  Fixed least = Fixed::max();
  for (std::uint32_t position = 0; triggers != nullptr && position < triggers->roster.size(); ++position) {
    const Trigger& trigger = triggers->roster[position];
    const TriggerRule& rule = *trigger.rule;
    const bool listens = rule.kind == TriggerKind::use && (rule.mask & layers) != 0 && is_ready(world, trigger.state);
    const std::optional<Vector3> handle = listens ? handle_of(world, rule, from) : std::nullopt;
    if (handle && length(*handle - from) < least &&
        std::ranges::all_of(bodies_between(world, from, *handle, {.except = user}),
                            [&](BodyId body) { return body == rule.body; })) {
      least = length(*handle - from);
      nearest = trigger;
    }
  }
  if (!nearest) {
    return std::nullopt;
  }
  triggers->respond(world, *nearest, user);
  return nearest->id;
}

std::span<const TriggerEvent> trigger_events(const World& world) {
  const auto* triggers = systems_of(world).find<Triggers>();
  return triggers != nullptr ? triggers->events : std::span<const TriggerEvent>();
}

}  // namespace pawl
