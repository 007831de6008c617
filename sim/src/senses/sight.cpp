#include <algorithm>

#include "pawl/sim/light.hpp"
#include "pawl/sim/senses.hpp"
#include "senses/opacity.hpp"

namespace pawl {

SightCone sight_cone(const World& world, BodyId owner, const Sight& sight) {
  checks::place("eye", sight.eye);
  if (sight.direction == Vector3{}) {
    throw DefinitionError("direction", "must not be [0, 0, 0]");
  }
  checks::positive("angle", sight.angle, 2 * pi);
  checks::positive("range", sight.range, limits::fixture_size);
  checks::between("dark_range", sight.dark_range, 0, sight.range);
  const Pose pose = world.pose(owner);
  return {.id = item_of(owner),
          .eye = transform(pose, sight.eye),
          .direction = rotate(pose.rotation, normalized(sight.direction)),
          .angle = sight.angle,
          .range = sight.range};
}

// The tests go from cheap to dear, so most points cost no ray at all.
bool can_see(const World& world, BodyId owner, const Sight& sight, const Vector3& point, BodyId target) {
  const SightCone cone = sight_cone(world, owner, sight);
  const Vector3 offset = point - cone.eye;
  const Fixed distance = length(offset);
  if (distance > sight.range || !checks::in_range(point)) {
    return false;
  }
  const Fixed off_axis = atan2(length(cross(cone.direction, offset)), dot(cone.direction, offset));
  if (2 * off_axis > sight.angle) {
    return false;
  }
  if (!light_passes(world, cone.eye, point, {.mask = sight.mask, .except = owner}, target)) {
    return false;
  }
  if (distance <= sight.dark_range) {
    return true;
  }
  const Fixed brightness = std::min<Fixed>(brightness_at(world, point, {.mask = sight.mask, .except = target}), 1);
  return distance <= sight.dark_range + (sight.range - sight.dark_range) * brightness;
}

}  // namespace pawl
