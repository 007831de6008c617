// Lights as state, so that what can be seen in the dark is the same on every peer.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "pawl/sim/action.hpp"
#include "pawl/sim/frame.hpp"
#include "pawl/sim/query.hpp"

namespace pawl {

struct LightDef {
  std::string name{};
  Vector3 position{};
  Colour colour{};
  /// At the lamp, where 1 is daylight. It fades as (1 - distance / range)^2.
  Fixed brightness = 1;
  Fixed range = 10;
  bool on = true;
  /// It is equally bright everywhere, and has no position, range or shadow.
  bool ambient = false;
  /// The light moves with this body, shines through it, and is broken once the body is gone.
  BodyId body{};
};

enum class LightState : std::uint8_t { off, on, broken };

/// Throws DefinitionError.
LightId add_light(World& world, const LightDef& definition);
[[nodiscard]] bool contains(const World& world, LightId light);
/// The first of that name. It looks at every light.
[[nodiscard]] std::optional<LightId> find_light(const World& world, std::string_view name);

// These throw InputError if there is no such light.
void remove_light(World& world, LightId light);
[[nodiscard]] LightState light_state(const World& world, LightId light);
/// A broken light stays dark.
void switch_light(World& world, LightId light, bool on);
void break_light(World& world, LightId light);

/// The sum of the daylight from straight above, the ambient lights, and the lamps that reach the point. The bodies that
/// the filter sees cast shadows, unless they are glass. Throws DefinitionError for a point outside the stated range.
[[nodiscard]] Fixed brightness_at(const World& world, const Vector3& point, const Filter& filter = {});

}  // namespace pawl
