// Sight and hearing, as queries that give the same answer on every peer. docs/senses.md states the rules.
#pragma once

#include <cstdint>

#include "pawl/sim/body.hpp"
#include "pawl/sim/frame.hpp"

namespace pawl {

class Fields;
class World;

/// What a world's scene says in `[senses]`.
struct SensesDef {
  /// A sound carries 20 units for each 1 of its loudness.
  Fixed metres_per_unit = 1;
  /// From 0, night, to 1: the brightness where nothing opaque is straight overhead.
  Fixed daylight = 1;

  void fields(Fields& field);

  friend bool operator==(const SensesDef&, const SensesDef&) = default;
};

/// Throws DefinitionError.
void set_senses(World& world, const SensesDef& definition);
[[nodiscard]] SensesDef senses_definition(const World& world);

/// Never used again once the zone is gone. The default names none.
enum class ZoneId : std::uint32_t {};

/// A box along the world's axes. It may overlap others.
struct ZoneDef {
  Zone::Kind kind = Zone::Kind::echo;
  Vector3 min{};
  Vector3 max{};
};

/// Throws DefinitionError.
ZoneId add_zone(World& world, const ZoneDef& definition);
[[nodiscard]] bool contains(const World& world, ZoneId zone);
/// Throws InputError if there is no such zone.
void remove_zone(World& world, ZoneId zone);

/// A cone that is fixed to a body, and so turns with it. The defaults suit a character.
struct Sight {
  /// Both in the body's frame. The direction may have any length but 0.
  Vector3 eye{0, 1.65_fx, 0};
  Vector3 direction{0, 0, 1};
  /// From edge to edge, in radians, up to a whole turn. The default is 160 degrees.
  Fixed angle = 2.792526803191_fx;
  /// How far off it sees a point in full light, and one in the dark. Between them, range grows evenly with brightness.
  Fixed range = 20;
  Fixed dark_range = 5;
  /// Bodies on these layers block the view and cast shadows, unless they are glass or sensors.
  std::uint32_t mask = all_layers;
};

// Both throw DefinitionError for an unsound sight, and InputError if there is no such owner.
/// Neither the owner nor the target, which is the body that the point is in, hides the point.
[[nodiscard]] bool can_see(const World& world, BodyId owner, const Sight& sight, const Vector3& point,
                           BodyId target = {});
/// In the world, for Frame::sight_cones.
[[nodiscard]] SightCone sight_cone(const World& world, BodyId owner, const Sight& sight);

/// In metres: loudness x 20 units, and twice that if the sound is made in an echoing zone. Walls muffle nothing.
[[nodiscard]] Fixed earshot(const World& world, const Vector3& source, Fixed loudness);
/// Whether the listener is within earshot. Nobody hears a loudness of 0 or less.
[[nodiscard]] bool can_hear(const World& world, const Vector3& listener, const Vector3& source, Fixed loudness);

}  // namespace pawl
