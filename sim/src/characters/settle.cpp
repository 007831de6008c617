// After the bodies have moved, each character is set down on the steps and slopes that it follows, and learns where
// it stands. A step is thus taken as up, along and down, where the solver does the middle part.
#include <algorithm>

#include "characters/characters_tuning.hpp"
#include "characters/gaits.hpp"
#include "characters/roster.hpp"
#include "systems/phases.hpp"

namespace pawl {
namespace walking {
namespace {

/// Where the point that it stood on is now.
Vector3 anchor_point(const Walker& walker, const Surface& ground) {
  return transform(walker.world.pose(ground.body), walker.stride.anchor);
}

/// It keeps to the shape of ground that it moves over, but not to ground that outruns a free fall.
bool follows_ground(const Walker& walker) {
  const Stride& stride = walker.stride;
  if (!stride.ground || !walker.world.contains(stride.ground->body)) {
    return false;
  }
  const Surface& ground = *stride.ground;
  const Vector3 base = velocity_at(walker.world, ground.body, anchor_point(walker, ground));
  const Fixed speed = length(level(walker.velocity - base));
  const Vector3 falling = stride.launch_velocity + walker.gravity * walker.seconds;
  // A ledge's plane turns under a walk, which is no sign of anything.
  const bool is_left = ground.is_followed() && dot(falling - base, ground.plane()) > 0;
  return (stride.lift > 0 || speed > tuning::character_creep_speed) && !is_left &&
         speed <= tuning::character_thrown_speed + length(walker.character.walk);
}

struct Place {
  std::vector<Surface> surfaces{};
  std::optional<Surface> ground{};
};

Place set_down(Walker& walker, bool follows) {
  const Stride& stride = walker.stride;
  const Fixed travel = std::min(length(level(walker.feet - stride.start)), tuning::character_furthest_sight);
  const Fixed depth = stride.lift + (follows ? walker.build.step_height + tuning::character_step_slack + travel : 0);
  // The last substep slows a fall that has not quite arrived, so the next step would find it too slow.
  const Fixed early =
      std::max<Fixed>(-stride.launch_velocity.y, 0) * walker.seconds * (tuning::character_foresight - 1);
  const Fixed reach = tuning::character_touch + (stride.ground ? 0 : std::min(early, tuning::character_furthest_sight));
  const Terrain terrain(walker, reach, depth);
  const auto place_at = [&](const Vector3& feet) {
    Place place{.surfaces = terrain.survey(feet)};
    const bool wedged = is_held_up(place.surfaces, walker, stride.start_velocity) &&
                        is_held_up(place.surfaces, walker, walker.velocity);
    place.ground = ground_among(place.surfaces, walker, {.reach = reach, .follows = follows, .wedged = wedged});
    return place;
  };
  Place here = place_at(walker.feet);
  if (depth == 0 || (here.ground && here.ground->gap <= tuning::character_snug)) {
    return here;
  }
  const std::optional<Fixed> drop = terrain.room(-depth);
  if (follows && drop) {
    if (Place below = place_at(walker.feet - upwards(*drop)); below.ground && below.ground->is_followed()) {
      walker.raise(-*drop);
      return below;
    }
  }
  if (stride.lift == 0) {
    return here;
  }
  walker.raise(-std::min(stride.lift, drop.value_or(stride.lift)));
  return place_at(walker.feet);
}

/// Also for a surface that it has bounced off. Its legs take the part of the fall that would send it down a slope.
std::optional<LandingEvent> land(Walker& walker, const Place& place) {
  const Stride& stride = walker.stride;
  const auto bounced = std::ranges::find_if(place.surfaces, &Surface::walkable);
  if (!place.ground && bounced == place.surfaces.end()) {
    return std::nullopt;
  }
  const Surface& ground = place.ground ? *place.ground : *bounced;
  // The impact may have set the ground moving.
  const auto before = std::ranges::find(stride.surfaces, ground.body, &Surface::body);
  const Vector3 base = before != stride.surfaces.end() ? before->velocity : ground.velocity;
  const Vector3 plane = ground.plane();
  const Fixed approach = dot(base - stride.launch_velocity, plane);
  const Fixed fall = dot(stride.start + base * walker.seconds - walker.feet, plane) + std::max<Fixed>(ground.gap, 0);
  const Fixed speed = sqrt(approach * approach - 2 * dot(walker.gravity, plane) * fall);
  // A swimmer stays one on the bottom, so its landing is told once only by waiting until it has been stopped.
  const bool is_early =
      walker.character.footing == Footing::swimming && dot(base - walker.velocity, plane) > half(approach);
  if (approach <= 0 || is_early || speed < tuning::character_least_landing_speed) {
    return std::nullopt;
  }
  const Vector3 slide = across(upwards(std::min<Fixed>(stride.launch_velocity.y - base.y, 0)), ground.normal);
  if (place.ground && !ground.weight && slide != Vector3{}) {
    walker.set_velocity(walker.velocity - slide);
  }
  return LandingEvent{walker.body, ground.body, ground.point, speed};
}

void note_effort(Walker& walker) {
  const Stride& stride = walker.stride;
  Character& character = walker.character;
  character.gain = std::max<Fixed>(dot(walker.velocity - stride.start_velocity, stride.heading) * walker.rate, 0);
  character.resistance =
      std::max<Fixed>((stride.effort - dot(walker.velocity - stride.launch_velocity, stride.heading)) * walker.rate, 0);
  if (!stride.grips || stride.lift > 0 || !walker.world.contains(stride.ground->body)) {
    character.slip = {};
    return;
  }
  const Surface& ground = *stride.ground;
  const Vector3 carried = anchor_point(walker, ground) - ground.point + ground.belt * walker.seconds;
  const Vector3 turned = cross(walker.world.angular_velocity(ground.body), character.slip) * walker.seconds;
  character.slip = across(character.slip + turned + walker.feet - stride.start - carried, ground.normal);
}

/// With its ground and towards its walk. It also rights a body that was given a tilted pose.
void turn(Walker& walker) {
  const Character& character = walker.character;
  const Quaternion rotation = walker.world.pose(walker.body).rotation;
  const Vector3 facing = facing_of(rotation);
  Fixed angle;
  if (const Vector3 walk = level(character.walk); !character.holds_facing && walk != Vector3{}) {
    const Fixed most = tuning::character_turn_speed * walker.seconds;
    angle = std::clamp(atan2(cross(facing, walk).y, dot(facing, walk)), -most, most);
  } else if (!character.holds_facing && character.footing == Footing::grounded) {
    const Fixed spin = walker.world.angular_velocity(character.ground).y;
    angle = abs(spin) > tuning::character_least_spin ? spin * walker.seconds : 0;
  }
  if (abs(angle) > tuning::character_least_turn || rotation.x != 0 || rotation.z != 0) {
    walker.world.set_pose(walker.body,
                          {walker.feet, Quaternion::from_axis_angle(upwards(1), angle) * turned_to(facing)});
  }
}

Footing footing_at(const Walker& walker, const Place& place, const Immersion& immersion) {
  if (walker.stride.climbs) {
    return Footing::climbing;
  }
  if (swims(walker, immersion, place.ground.has_value())) {
    return Footing::swimming;
  }
  if (place.ground) {
    return Footing::grounded;
  }
  const bool slides = std::ranges::any_of(place.surfaces, [](const Surface& surface) {
    return !surface.walkable && surface.normal.y > tuning::character_square_sine;
  });
  return slides ? Footing::sliding : Footing::airborne;
}

void settle(Walker& walker, std::vector<LandingEvent>& landings) {
  Character& character = walker.character;
  const bool is_awake = walker.world.is_awake(walker.body);
  const bool follows = is_awake && follows_ground(walker);
  const Place place = set_down(walker, follows);
  note_effort(walker);
  if (follows && place.ground && place.ground->is_followed()) {
    const Vector3 base = place.ground->velocity;
    walker.set_velocity(base + sloped(walker.velocity - base, place.ground->plane()));
  }
  if (character.footing != Footing::grounded && !walker.stride.climbs) {
    if (const std::optional<LandingEvent> landing = land(walker, place)) {
      landings.push_back(*landing);
    }
  }
  const Immersion immersion = immersion_of(walker);
  character.footing = footing_at(walker, place, immersion);
  const bool stands = character.footing == Footing::grounded;
  character.ground = stands ? place.ground->body : BodyId{};
  character.ground_normal = stands ? place.ground->plane() : Vector3{};
  if (stands || character.footing == Footing::swimming) {
    character.ground_velocity = stands ? place.ground->carrying_velocity() : immersion.flow;
  }
  if (is_awake) {
    turn(walker);
  }
}

}  // namespace
}  // namespace walking

void settle_characters(World& world) {
  auto* roster = systems_of(world).find<walking::Roster>();
  if (roster == nullptr) {
    return;
  }
  std::vector<walking::Stride>& strides = roster->strides;
  const auto body_of = [](const walking::Stride& stride) { return stride.character.body; };
  // One that was woken within the step has only been pushed about.
  for (const BodyId body : walking::awake_characters(world)) {
    if (const auto place = std::ranges::lower_bound(strides, body, {}, body_of);
        place == strides.end() || body_of(*place) != body) {
      strides.insert(place, {.character = *roster->find(body), .start = world.pose(body).position});
    }
  }
  walking::BodyFinder finder(world);
  for (walking::Stride& stride : strides) {
    if (world.contains(stride.character.body)) {
      walking::Walker walker(world, finder, stride);
      walking::settle(walker, roster->landings);
      finder.note_move(walker.body);
      roster->set(stride.character);
    }
  }
  strides.clear();
}

}  // namespace pawl
