// Regions, switches, timers and pressure plates that fire actions.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "pawl/sim/action.hpp"

namespace pawl {

/// Never used again once the trigger is gone. The default names none.
enum class TriggerId : std::uint32_t {};

/// Times are in seconds.
struct TriggerDef {
  /// Each with the members that it uses.
  enum class Kind : std::uint8_t {
    region,  ///< Active while a dynamic body's centre is in `region`, or while anything is in the sensor `body`.
    use,     ///< Fired by `use_trigger` within `reach` of `position`, or of the surface of `body`.
    timer,   ///< Fires after `at`, and then `every` so often if that is not 0.
    plate,   ///< Active while at least `weight` rests on `body`.
  };

  std::string name{};
  Kind kind = Kind::region;
  Bounds region{};
  BodyId body{};
  Vector3 position{};
  Fixed reach = 2;
  Fixed at{};
  Fixed every{};
  /// In kilograms, under the world's gravity.
  Scaled weight = 1;
  /// Only bodies on these layers count.
  std::uint32_t mask = all_layers;

  /// Scheduled when it is activated and when it is released. Each one's `tick` is a delay from then.
  std::vector<Action> actions{};
  std::vector<Action> release{};
  /// It stays active this long after its cause has gone. A new cause within that time keeps it active.
  Fixed hold{};
  /// The least time from one activation to the next.
  Fixed cooldown{};
  bool once = false;
};

struct TriggerEvent {
  enum class Kind : std::uint8_t { activated, released };

  Kind kind = Kind::activated;
  TriggerId trigger{};
  /// What activated it: none for a timer. It may be gone.
  BodyId body{};

  void fields(Fields& field);
};

/// Throws DefinitionError.
TriggerId add_trigger(World& world, const TriggerDef& definition);
[[nodiscard]] bool contains(const World& world, TriggerId trigger);
/// The first of that name. It looks at every trigger.
[[nodiscard]] std::optional<TriggerId> find_trigger(const World& world, std::string_view name);
/// Of all that there are, in order of id.
[[nodiscard]] std::vector<TriggerDef> trigger_definitions(const World& world);

// These throw InputError if there is no such trigger.
/// It is not released, and what it has scheduled still happens.
void remove_trigger(World& world, TriggerId trigger);
[[nodiscard]] bool is_active(const World& world, TriggerId trigger);

/// A body presses the use key, reaching out from a point such as its eye. Returns the trigger that took the press: the
/// nearest that is ready, within reach and not behind another body. The next step acts on it, and reports it.
std::optional<TriggerId> use_trigger(World& world, BodyId user, const Vector3& from);

/// From the last step, in order of trigger and then of time.
[[nodiscard]] std::span<const TriggerEvent> trigger_events(const World& world);

}  // namespace pawl
