#pragma once

#include <cstdint>
#include <optional>

#include "pawl/sim/basics.hpp"
#include "pawl/sim/body.hpp"

namespace pawl {

class Fields;
class World;

// Like a body's id, each names one thing for good. The default names none.
enum class JointId : std::uint64_t {};
enum class LightId : std::uint32_t {};

/// Something that a schedule or a trigger makes happen. It does nothing if what it names is gone by then.
struct Action {
  /// Each with the members that it uses.
  enum class Kind : std::uint8_t {
    remove,        ///< body
    impulse,       ///< body, impulse, point
    temperature,   ///< value: of all water, in degrees Celsius
    explode,       ///< point, radius, value: the damage at the centre
    damage,        ///< body, value
    start,         ///< body: along its path
    stop,          ///< body: on its path
    reverse,       ///< body: towards its path's first point
    switch_on,     ///< light
    switch_off,    ///< light
    toggle,        ///< light, or a body with a path, which then goes the other way
    break_light,   ///< light
    walk,          ///< body, velocity: a character
    jump,          ///< body: a character
    motor,         ///< joint, value: its motor's speed
    remove_joint,  ///< joint
  };

  /// When scheduled, it is applied before the step that leads on from this tick.
  TickNumber tick = 0;
  Kind kind = Kind::remove;
  BodyId body{};
  ScaledVector3 impulse{};
  /// In the world. An impulse with none acts at the centre of mass.
  std::optional<Vector3> point{};
  Vector3 velocity{};
  Fixed radius{};
  Fixed value{};
  JointId joint{};
  LightId light{};

  void fields(Fields& field);
};

/// At once, whatever its tick. Throws DefinitionError.
void perform(World& world, const Action& action);

}  // namespace pawl
