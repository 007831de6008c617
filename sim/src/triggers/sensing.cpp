// Which triggers a step has stirred, and whether each has a cause.
#include <algorithm>
#include <map>

#include "platforms/bearing.hpp"
#include "systems/phases.hpp"
#include "triggers/strides.hpp"
#include "triggers/triggers.hpp"

namespace pawl {
namespace {

/// By key, each with a body that came into its box, if one did.
using Stirred = std::map<std::uint32_t, BodyId>;

bool crosses(const Bounds& box, const Vector3& from, const Vector3& to) {
  Fixed enters = 0;
  Fixed leaves = 1;
  for (int axis = 0; axis < 3; ++axis) {
    const Fixed way = to[axis] - from[axis];
    if (way != 0) {
      const Fixed at_min = (box.min[axis] - from[axis]) / way;
      const Fixed at_max = (box.max[axis] - from[axis]) / way;
      enters = std::max(enters, std::min(at_min, at_max));
      leaves = std::min(leaves, std::max(at_min, at_max));
    } else if (from[axis] < box.min[axis] || from[axis] > box.max[axis]) {
      return false;
    }
  }
  return enters <= leaves;
}

Cause sense_box(const World& world, const TriggerRule& rule, TriggerState& state, BodyId passer) {
  const auto is_inside = [&](BodyId body) {
    if (!world.contains(body) || world.type(body) != BodyType::dynamic || (layers_of(world, body) & rule.mask) == 0) {
      return false;
    }
    const Vector3 centre = world.centre_of_mass(body);
    return overlap(rule.region, {centre, centre});
  };
  if (!is_inside(state.witness)) {
    const std::vector<BodyId> near = world.bodies_in(rule.region);
    const auto found = std::ranges::find_if(near, is_inside);
    // A fast body may have left again.
    state.witness = found != near.end() ? *found : passer;
  }
  return state.witness != BodyId{} ? Cause(state.witness) : std::nullopt;
}

Cause sense_sensor(const World& world, const TriggerRule& rule) {
  for (const BodyId body : world.contains(rule.body) ? world.sensed_by(rule.body) : std::vector<BodyId>()) {
    if ((layers_of(world, body) & rule.mask) != 0) {
      return body;
    }
  }
  return std::nullopt;
}

Cause sense_plate(const World& world, const TriggerRule& rule, TriggerState& state) {
  const Burden load = world.contains(rule.body) ? burden_on(world, rule.body, rule.mask) : Burden();
  const bool heavy = load.weight >= rule.weight * (state.down ? tuning::plate_up_share : tuning::plate_down_share);
  state.contrary_ticks = heavy == state.down ? 0 : state.contrary_ticks + 1;
  if (state.contrary_ticks > 0 && state.contrary_ticks >= tuning::plate_steady_seconds * world.definition().tick_rate) {
    state.down = heavy;
    state.contrary_ticks = 0;
  }
  return state.down ? Cause(load.heaviest) : std::nullopt;
}

Cause sense_timer(const World& world, const TriggerRule& rule, TriggerState& state) {
  if (!state.due_at || *state.due_at > world.tick()) {
    return std::nullopt;
  }
  state.due_at.reset();
  if (rule.every > 0) {
    wind_timer(state, world.tick(), rule.every * world.definition().tick_rate);
  }
  return BodyId{};
}

void stir_boxes(const World& world, const Triggers& triggers, Stirred& stirred) {
  for (const Stride& stride : strides_of(world)) {
    for (const std::uint32_t key : triggers.boxes.near(stride.from, stride.to)) {
      const Trigger& trigger = *triggers.roster.find(key);
      if (stride.dynamic && (stride.layers & trigger.rule->mask) != 0 &&
          crosses(trigger.rule->region, stride.from, stride.to)) {
        BodyId& passer = stirred[key];
        const bool came_in = !overlap(trigger.rule->region, {stride.from, stride.from});
        passer = came_in && passer == BodyId{} ? stride.body : passer;
      }
    }
  }
}

void stir_watchers(const World& world, const Triggers::Watchers& watchers, Stirred& stirred) {
  const auto stir = [&](std::uint32_t body) {
    for (const auto& watcher : std::ranges::equal_range(watchers, body, {}, &Triggers::Watchers::value_type::first)) {
      stirred.try_emplace(watcher.second);
    }
  };
  std::ranges::for_each(bodies_in_awake_contact(world), stir);
  for (const ContactEvent& event : world.contact_events()) {
    stir(event.touch.first.index);
    stir(event.touch.second.index);
  }
  for (const SensorEvent& event : world.sensor_events()) {
    stir(event.sensor.index);
  }
}

}  // namespace

void wind_timer(TriggerState& state, TickNumber from, Fixed ticks) {
  const Fixed exact = state.due_fraction + ticks;
  const std::int64_t whole = std::max<std::int64_t>(round(exact), 0);
  state.due_at = from + static_cast<TickNumber>(whole);
  state.due_fraction = exact - whole;
}

Cause sense(const World& world, Trigger& trigger, BodyId passer) {
  const TriggerRule& rule = *trigger.rule;
  switch (rule.kind) {
    case TriggerDef::Kind::region:
      return rule.is_box() ? sense_box(world, rule, trigger.state, passer) : sense_sensor(world, rule);
    case TriggerDef::Kind::plate:
      return sense_plate(world, rule, trigger.state);
    case TriggerDef::Kind::timer:
      return sense_timer(world, rule, trigger.state);
    case TriggerDef::Kind::use:
      break;
  }
  return std::nullopt;
}

void fire_triggers(World& world) {
  auto* triggers = systems_of(world).find<Triggers>();
  if (triggers == nullptr) {
    return;
  }
  Stirred stirred;
  for (const TriggerAlarm& alarm : triggers->alarms) {
    if (alarm.tick <= world.tick()) {
      stirred.try_emplace(static_cast<std::uint32_t>(alarm.key));
    }
  }
  if (!triggers->boxes.empty()) {
    stir_boxes(world, *triggers, stirred);
  }
  if (!triggers->watchers->empty()) {
    stir_watchers(world, *triggers->watchers, stirred);
  }
  for (const auto& [key, passer] : stirred) {
    Trigger trigger = *triggers->roster.find(key);
    if (trigger.state.active || !trigger.state.spent) {
      const Cause cause = sense(world, trigger, passer);
      triggers->respond(world, std::move(trigger), cause);
    } else {
      triggers->set_alarm(key, std::nullopt);
    }
  }
  // It keeps the events of one trigger in order of time.
  std::multimap<TriggerId, TriggerEvent> in_order;
  for (const TriggerEvent& event : triggers->unreported) {
    in_order.emplace(event.trigger, event);
  }
  triggers->unreported.clear();
  triggers->events.clear();
  triggers->events.reserve(in_order.size());
  for (const auto& entry : in_order) {
    triggers->events.push_back(entry.second);
  }
}

}  // namespace pawl
