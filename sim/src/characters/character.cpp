#include "characters/character.hpp"

#include "characters/characters_tuning.hpp"
#include "geometry/describe.hpp"
#include "numbers/algebra.hpp"
#include "pawl/sim/fields.hpp"

namespace pawl {

void LandingEvent::fields(Fields& field) {
  field("character", character);
  field("ground", ground);
  field("point", point);
  field("speed", speed);
}

namespace walking {

void Build::check() const {
  check_between("radius", radius, limits::character_least_radius, limits::character_radius);
  check_between("height", height, 2 * radius, limits::character_height);
  check_between("step_height", step_height, 0, half(height));
  if (max_slope < 0 || max_slope > radians(limits::character_slope_degrees)) {
    throw DefinitionError("max_slope", "must be from 0 to " + brief(limits::character_slope_degrees) + " degrees");
  }
  check_between("push_force", push_force, 0, limits::character_force);
  check_between("acceleration", acceleration, 0, limits::character_acceleration);
  check_between("air_acceleration", air_acceleration, 0, limits::character_acceleration);
  check_between("jump_speed", jump_speed, 0, limits::character_speed);
  check_between("swim_speed", swim_speed, 0, limits::character_speed);
}

void Build::fields(Fields& field) {
  field("height", height);
  field("radius", radius);
  field("step_height", step_height);
  field("max_slope", max_slope);
  field("push_force", push_force);
  field("acceleration", acceleration);
  field("air_acceleration", air_acceleration);
  field("jump_speed", jump_speed);
  field("swim_speed", swim_speed);
  field("red", colour.red);
  field("green", colour.green);
  field("blue", colour.blue);
}

void Character::fields(Fields& field) {
  field("body", body);
  field("build", build);
  field("walk", walk);
  field("jumps", jumps);
  field("holds_facing", holds_facing);
  field("footing", footing);
  field("ground", ground);
  field("ground_normal", ground_normal);
  field("ground_velocity", ground_velocity);
  field("slip", slip);
  field("gain", gain);
  field("resistance", resistance);
  field("climb_limit", climb_limit);
}

}  // namespace walking
}  // namespace pawl
