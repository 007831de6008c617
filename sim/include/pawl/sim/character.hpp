// People on foot. A character is a dynamic body, an upright capsule with its origin at its feet, so everything that
// concerns bodies concerns it too: World::remove ends it, and World::set_pose and set_velocity move it.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "pawl/sim/body.hpp"
#include "pawl/sim/frame.hpp"

namespace pawl {

class Fields;
class World;

struct CharacterDef {
  std::string name{};
  /// Of its feet.
  Vector3 position{};
  Vector3 velocity{};
  /// As for `set_walk`.
  Vector3 walk{};
  /// A level direction. By default it starts out facing the way it walks, or else +z.
  std::optional<Vector3> facing{};
  Fixed height = 1.8_fx;
  Fixed radius = 0.3_fx;
  Fixed mass = 80;
  /// The highest step that it walks up, and walks down without falling.
  Fixed step_height = 0.3_fx;
  /// In radians. It slides off anything steeper.
  Fixed max_slope = pi * 0.25_fx;
  /// In newtons. Standing still, it resists with half of this.
  Fixed push_force = 600;
  /// How quickly it starts, stops and turns on the ground, and steers in the air.
  Fixed acceleration = 20;
  Fixed air_acceleration = 5;
  Fixed jump_speed = 4.5_fx;
  Fixed swim_speed = 1.5_fx;
  Colour colour{240, 130, 50};
  /// As for a body.
  std::uint32_t layers = 1;
  std::uint32_t mask = all_layers;
  std::uint64_t user_id = 0;
};

enum class Footing : std::uint8_t {
  airborne,
  grounded,
  sliding,  ///< On a slope that is too steep to stand on.
  swimming,
  climbing,  ///< Out of water, up a bank.
};

/// As the last step left it.
struct CharacterStatus {
  Footing footing = Footing::airborne;
  /// What it stands on while it is grounded. It may be gone since.
  BodyId ground{};
  Vector3 ground_normal{};
  /// Of the ground or water that it is on, or was on last.
  Vector3 ground_velocity{};
  Vector3 walk{};
  /// A level unit vector: its body's own +z.
  Vector3 facing{};
};

struct LandingEvent {
  /// Either may be gone.
  BodyId character{};
  BodyId ground{};
  Vector3 point{};
  /// Into the ground, at the moment of meeting it.
  Fixed speed{};

  void fields(Fields& field);
};

/// Throws DefinitionError.
BodyId add_character(World& world, const CharacterDef& definition);
/// False for the id of no body.
bool is_character(const World& world, BodyId body);
/// In order of id. It looks at every body.
std::vector<BodyId> characters(const World& world);

// These throw InputError for a body that is no character.

/// The velocity that it tries to keep from now on, against what it stands on or swims in: a run is a faster walk.
/// The y part counts only in water. The speed is clamped to 100 m/s.
void set_walk(World& world, BodyId character, const Vector3& velocity);
/// In the next step, if it stands or swims then.
void jump(World& world, BodyId character);
/// Turns it at once, and holds it so. With no direction it goes back to turning with its walk and its ground.
void set_facing(World& world, BodyId character, const std::optional<Vector3>& direction);
CharacterStatus character_status(const World& world, BodyId character);

/// From the last step, in order of character.
std::span<const LandingEvent> landing_events(const World& world);

}  // namespace pawl
