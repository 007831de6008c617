// Triggers as state. A step looks only at those that something has stirred, or whose alarm has come.
#pragma once

#include <utility>

#include "pawl/sim/trigger.hpp"
#include "platforms/roster.hpp"
#include "systems/system.hpp"
#include "triggers/zones.hpp"

namespace pawl {

struct TriggerRule : TriggerDef {
  [[nodiscard]] bool is_box() const { return kind == Kind::region && body == BodyId{}; }
  /// A plate, or a region that is a sensor.
  [[nodiscard]] bool watches_body() const { return kind == Kind::plate || (kind == Kind::region && !is_box()); }

  void fields(Fields& field);
};

struct TriggerState {
  bool active = false;
  /// It fires only once, and has.
  bool spent = false;
  /// The tick from which it may be activated again.
  TickNumber ready_at = 0;
  /// Set while it is active and its cause has gone.
  std::optional<TickNumber> release_at{};
  BodyId activator{};
  /// One body that is in a box. While it stays there, no other need be looked for.
  BodyId witness{};
  /// Whether a plate is down, and for how many steps its load has called for the opposite.
  bool down = false;
  std::uint32_t contrary_ticks = 0;
  /// When a timer next fires: a tick, and the fraction by which that was rounded.
  std::optional<TickNumber> due_at{};
  Fixed due_fraction{};

  void fields(Fields& field);

  friend bool operator==(const TriggerState&, const TriggerState&) = default;
};

struct Trigger {
  TriggerId id{};
  Sealed<TriggerRule> rule{};
  TriggerState state{};

  [[nodiscard]] std::uint32_t key() const { return static_cast<std::uint32_t>(id); }
  [[nodiscard]] std::uint64_t hash() const { return hash_words({key(), rule.hash(), hash_fields(state)}); }
  void fields(Fields& field);
};

/// A trigger is to be looked at on this tick, even if nothing stirs it.
struct TriggerAlarm {
  std::uint64_t key = 0;
  TickNumber tick = 0;

  void fields(Fields& field);
};

struct TriggerReports {
  std::uint32_t last_id = 0;
  std::vector<TriggerEvent> events{};
  /// What has happened since the last step. The next reports it.
  std::vector<TriggerEvent> unreported{};

  void fields(Fields& field);
};

/// Whether a trigger has a reason to be active, and which body gives it.
using Cause = std::optional<BodyId>;

class Triggers final : public SystemOf<Triggers, SystemKind::triggers>, public TriggerReports {
 public:
  [[nodiscard]] std::uint64_t hash() const override;
  void save(Columns& columns, const std::string& prefix) const override;
  void load(const Columns& columns, const std::string& prefix, const World& world) override;

  /// Both keep `boxes` and `watchers` true.
  void index(const Trigger& trigger);
  void unindex(const Trigger& trigger);

  void set_alarm(std::uint32_t key, std::optional<TickNumber> tick);
  /// Activates or releases a trigger as its cause demands, stores it, and sets its alarm.
  void respond(World& world, Trigger trigger, const Cause& cause);

  Roster<Trigger> roster;
  /// In order of key.
  std::vector<TriggerAlarm> alarms;

  Zones boxes;
  /// The index of each watched body and its trigger's key, in order. Copies share it until one changes it.
  using Watchers = std::vector<std::pair<std::uint32_t, std::uint32_t>>;
  std::shared_ptr<Watchers> watchers = std::make_shared<Watchers>();
};

/// Throws DefinitionError.
void check_rule(const TriggerDef& rule, const WorldDef& world);

/// Moves a timer's next firing on.
void wind_timer(TriggerState& state, TickNumber from, Fixed ticks);
/// Looks at a trigger's cause now, and updates what it remembers of it. `passer` came into its box in this step.
Cause sense(const World& world, Trigger& trigger, BodyId passer);

}  // namespace pawl
