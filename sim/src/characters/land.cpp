// Standing, walking, jumping and falling.
#include <algorithm>

#include "characters/characters_tuning.hpp"
#include "characters/gaits.hpp"
#include "characters/obstacles.hpp"

namespace pawl::walking {
namespace {

/// Deeper water slows a walk more, down to a swim.
Vector3 waded(const Walker& walker, const Immersion& immersion) {
  const Vector3 walk = level(walker.character.walk);
  if (immersion.depth == 0) {
    return walk;
  }
  const Fixed share = std::min<Fixed>(immersion.depth / (walker.build.height * tuning::character_wading_depth), 1);
  return walk + (limited(walk, walker.build.swim_speed) - walk) * share;
}

/// A level walk, laid on a slope. It keeps its level speed downhill.
Vector3 on_slope(const Walker& walker, const Vector3& walk, const Vector3& plane) {
  const Vector3 velocity = sloped(walk, plane);
  const Vector3 direction = normalized(velocity);
  const Fixed sine = dot(direction, walker.up);
  return sine > 0 ? direction * (length(walk) * (1 - sine * tuning::character_uphill_loss)) : velocity;
}

/// Where the ground turns, the point under the feet will have another velocity by the end of the step.
Vector3 coming_velocity(const Walker& walker, const Surface& ground) {
  const Vector3 spin = walker.world.angular_velocity(ground.body);
  return ground.carrying_velocity() +
         cross(spin, walker.velocity - walker.world.velocity(ground.body)) * walker.seconds;
}

/// How far the feet must be raised for the solver to carry them over the steps that they will meet.
Fixed lift_for(const Walker& walker, std::span<const Surface> surfaces, const Vector3& change) {
  Fixed lift;
  for (const Surface& surface : surfaces) {
    const Vector3 travel =
        (walker.velocity + change - surface.velocity) * (walker.seconds * tuning::character_foresight);
    const Fixed closing = -dot(level(travel), surface.normal);
    if (surface.step_top && closing > 0 && surface.gap < closing + tuning::character_graze) {
      lift = std::max(
          lift, *surface.step_top - walker.feet.y + tuning::character_step_clearance + std::max<Fixed>(-travel.y, 0));
    }
  }
  return lift;
}

}  // namespace

void go_on_foot(Walker& walker, const Terrain& terrain, std::span<const Surface> surfaces, const Immersion& immersion) {
  Stride& stride = walker.stride;
  const Surface& ground = *stride.ground;
  const Vector3 base = coming_velocity(walker, ground);
  Obstacles obstacles(walker, surfaces, base);
  walker.push_back(ground, obstacles.brake(), 1);

  const Vector3 walk = obstacles.glide(waded(walker, immersion));
  const bool stands = walk == Vector3{};
  const bool moves = !stands || length(level(walker.velocity - base)) > tuning::character_creep_speed;
  const Vector3 plane = moves ? ground.plane() : ground.normal;
  const Fixed grip_rate = std::min(tuning::character_grip_rate, walker.rate / tuning::character_grip_steps);
  const Vector3 wanted = stands ? walker.character.slip * -grip_rate : on_slope(walker, walk, plane);
  Vector3 change = across(base + wanted - walker.velocity, plane);
  // Loose ground gives way, which makes up the rest of the difference.
  if (const std::optional<Fixed> weight = walker.weight_against(ground, change)) {
    change = change * (1 - 1 / (1 + std::max(*weight, tuning::character_least_ground_share)));
  }
  stride.heading = stands ? Vector3{} : normalized(wanted);
  if (immersion.depth > 0 || obstacles.is_pushing()) {
    change += stride.heading * (walker.character.resistance * walker.seconds);
  }
  const Vector3 drive = obstacles.bound(change, plane, walker.build.acceleration);
  stride.effort = dot(drive, stride.heading);
  stride.grips = stands && drive == change;

  if (const Fixed lift = moves ? lift_for(walker, surfaces, drive) : 0; lift > 0) {
    stride.lift = terrain.room(lift).value_or(lift);
    walker.raise(stride.lift);
  }
  // On a step its legs bear all of its weight. Elsewhere they bear what the frictionless contact does not.
  const Vector3 weight = walker.gravity * (walker.seconds * std::max<Fixed>(1 - immersion.borne, 0));
  const Vector3 hold = stride.lift > 0 || (moves && ground.step_top) ? -weight : across(-weight, ground.normal);
  walker.accelerate(drive + hold);
  walker.push_back(ground, drive + hold, tuning::character_least_ground_share);
}

void leap(Walker& walker, const Surface& ground) {
  const Vector3 change = upwards(walker.build.jump_speed + std::max<Fixed>(ground.velocity.y - walker.velocity.y, 0));
  walker.set_velocity(walker.velocity + change);
  walker.push_back(ground, change, 1);
}

/// It only ever adds speed along its walk, so it keeps what a platform, a jump pad or a blast gave it.
void fly(Walker& walker, std::span<const Surface> surfaces) {
  const Vector3 base = walker.character.ground_velocity;
  Obstacles obstacles(walker, surfaces, base);
  obstacles.brake();
  const Vector3 walk = obstacles.glide(level(walker.character.walk));
  const Vector3 heading = normalized(walk);
  const Fixed lack = std::max<Fixed>(length(walk) - dot(walker.velocity - base, heading), 0);
  walker.accelerate(obstacles.bound(heading * lack, upwards(1), walker.build.air_acceleration));
}

}  // namespace pawl::walking
