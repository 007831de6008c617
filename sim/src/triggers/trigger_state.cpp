// Saving, loading and checking triggers.
#include <algorithm>

#include "platforms/checks.hpp"
#include "systems/phases.hpp"
#include "triggers/actions.hpp"
#include "triggers/triggers.hpp"

namespace pawl {
namespace {

struct SavedAlarms {
  std::vector<TriggerAlarm> alarms{};

  void fields(Fields& field) { field("alarms", alarms); }
};

void check_actions(const char* key, const std::vector<Action>& actions, std::uint32_t tick_rate) {
  if (actions.size() > limits::trigger_actions) {
    throw DefinitionError(key, "may list at most " + std::to_string(limits::trigger_actions) + " actions");
  }
  for (const Action& action : actions) {
    check_action(action);
    checks::seconds("delay", Fixed(action.tick / tick_rate));
  }
}

bool are_known(const std::vector<TriggerEvent>& events) {
  return std::ranges::all_of(events,
                             [](const TriggerEvent& event) { return event.kind <= TriggerEvent::Kind::released; });
}

Triggers::Watchers& owned(std::shared_ptr<Triggers::Watchers>& watchers) {
  if (watchers.use_count() != 1) {
    watchers = std::make_shared<Triggers::Watchers>(*watchers);
  }
  return *watchers;
}

}  // namespace

void TriggerEvent::fields(Fields& field) {
  field("kind", kind);
  field("trigger", trigger);
  field("body", body);
}

void TriggerRule::fields(Fields& field) {
  field("name", name);
  field("kind", kind);
  field("min", region.min);
  field("max", region.max);
  field("body", body);
  field("position", position);
  field("reach", reach);
  field("at", at);
  field("every", every);
  field("weight", weight);
  field("mask", mask);
  field("actions", actions);
  field("release", release);
  field("hold", hold);
  field("cooldown", cooldown);
  field("once", once);
}

void TriggerState::fields(Fields& field) {
  field("active", active);
  field("spent", spent);
  field("ready_at", ready_at);
  field("release_at", release_at);
  field("activator", activator);
  field("witness", witness);
  field("down", down);
  field("contrary_ticks", contrary_ticks);
  field("due_at", due_at);
  field("due_fraction", due_fraction);
}

void Trigger::fields(Fields& field) {
  field("id", id);
  rule.fields(field);
  state.fields(field);
}

void TriggerAlarm::fields(Fields& field) {
  field("trigger", key);
  field("tick", tick);
}

void TriggerReports::fields(Fields& field) {
  field("last_id", last_id);
  field("events", events);
  field("unreported", unreported);
}

void check_rule(const TriggerDef& rule, const WorldDef& world) {
  using Kind = TriggerDef::Kind;
  if (rule.kind > Kind::plate) {
    throw DefinitionError("kind", "is unknown");
  }
  checks::name(rule.name);
  checks::place("min", rule.region.min);
  checks::place("max", rule.region.max);
  if (rule.kind == Kind::region && rule.body == BodyId{} && smallest_of(rule.region.max - rule.region.min) <= 0) {
    throw DefinitionError("max", "must be more than min along every axis");
  }
  checks::place("position", rule.position);
  checks::positive("reach", rule.reach, limits::fixture_size);
  checks::seconds("at", rule.at);
  checks::seconds("every", rule.every);
  if (rule.every != 0 && rule.every * world.tick_rate < 1 - tuning::path_tick_rounding) {
    throw DefinitionError("every", "must be at least one tick");
  }
  if (rule.weight <= 0) {
    throw DefinitionError("weight", "must be more than 0");
  }
  if (rule.kind == Kind::plate && world.gravity == Vector3{}) {
    throw DefinitionError("weight", "means nothing in a world with no gravity");
  }
  check_actions("actions", rule.actions, world.tick_rate);
  check_actions("release", rule.release, world.tick_rate);
  checks::seconds("hold", rule.hold);
  checks::seconds("cooldown", rule.cooldown);
}

std::uint64_t Triggers::hash() const {
  return hash_words({roster.hash(), hash_block(alarms), hash_fields<TriggerReports>(*this)});
}

void Triggers::save(Columns& columns, const std::string& prefix) const {
  write_columns(columns, prefix, detail::FieldList(static_cast<const TriggerReports&>(*this)));
  write_columns(columns, prefix, detail::FieldList(SavedAlarms{alarms}));
  roster.save(columns, prefix);
}

void Triggers::load(const Columns& columns, const std::string& prefix, const World& world) {
  read_columns(columns, prefix, detail::FieldList(static_cast<const TriggerReports&>(*this)));
  roster.load(columns, prefix, limits::fixtures, [&](const Trigger& trigger) {
    check_fixture_id(trigger.key(), last_id);
    check_rule(*trigger.rule, world.definition());
    checks::between("at", trigger.state.due_fraction, -1, 1);
    index(trigger);
  });
  SavedAlarms saved;
  read_columns(columns, prefix, detail::FieldList(saved));
  alarms = std::move(saved.alarms);
  const auto has_trigger = [this](const TriggerAlarm& alarm) {
    return alarm.key <= last_id && roster.find(static_cast<std::uint32_t>(alarm.key)) != nullptr;
  };
  if (std::ranges::adjacent_find(alarms, std::ranges::greater_equal(), &TriggerAlarm::key) != alarms.end() ||
      !std::ranges::all_of(alarms, has_trigger)) {
    refuse_snapshot("its waiting triggers are missing, or out of order");
  }
  if (!are_known(events) || !are_known(unreported)) {
    refuse_snapshot("a trigger's event is of an unknown kind");
  }
}

void Triggers::index(const Trigger& trigger) {
  if (trigger.rule->is_box()) {
    boxes.insert(trigger.key(), trigger.rule->region);
  } else if (trigger.rule->watches_body()) {
    const std::pair watcher(trigger.rule->body.index, trigger.key());
    Watchers& all = owned(watchers);
    all.insert(std::ranges::lower_bound(all, watcher), watcher);
  }
}

void Triggers::unindex(const Trigger& trigger) {
  if (trigger.rule->is_box()) {
    boxes.erase(trigger.key(), trigger.rule->region);
  } else if (trigger.rule->watches_body()) {
    std::erase(owned(watchers), std::pair(trigger.rule->body.index, trigger.key()));
  }
}

void Triggers::set_alarm(std::uint32_t key, std::optional<TickNumber> tick) {
  const auto place = std::ranges::lower_bound(alarms, std::uint64_t{key}, {}, &TriggerAlarm::key);
  const bool is_set = place != alarms.end() && place->key == key;
  if (is_set && tick) {
    place->tick = *tick;
  } else if (is_set) {
    alarms.erase(place);
  } else if (tick) {
    alarms.insert(place, {key, *tick});
  }
}

std::unique_ptr<System> make_triggers() { return std::make_unique<Triggers>(); }

}  // namespace pawl
