#include "arena/avatar.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "arena/space.hpp"
#include "arena/tuning.hpp"

namespace pawl::arena {
namespace {

/// Smaller corrections are left out, so that a player who stands still can fall asleep.
constexpr Fixed smallest_correction = 0.001_fx;
constexpr Fixed largest_load_radius = 1.5_fx;

std::optional<Touch> footing(const World& world, BodyId body) {
  for (const Touch& touch : world.touches(body)) {
    if (-touch.normal.y >= ground_cosine && world.contains(touch.second)) {
      return touch;
    }
  }
  return std::nullopt;
}

Vector3 velocity_at(const World& world, BodyId body, const Vector3& point) {
  return world.velocity(body) + cross(world.angular_velocity(body), point - world.centre_of_mass(body));
}

void accelerate(World& world, BodyId body, const Vector3& change, Fixed acceleration) {
  if (length(change) > smallest_correction) {
    world.set_velocity(body, world.velocity(body) + limited(change, acceleration * tick_seconds(world)));
  }
}

Vector3 facing(const Avatar& avatar) { return direction({.heading = avatar.aim.heading}); }

}  // namespace

void Avatar::fields(Fields& field) {
  field("seat", seat);
  field("body", body);
  field("aim", aim);
  field("load", load);
  field("mount", mount);
  field("next_shove", next_shove);
  field("score", score);
}

void respawn(World& world, Avatar& avatar) {
  if (world.contains(avatar.body)) {
    world.remove(avatar.body);
  }
  const auto seat = static_cast<std::size_t>(avatar.seat);
  const Vector3 feet = free_spot(world, seat, player_size);
  // With friction a player would cling to walls. The legs do the braking.
  avatar.body = world.add({.name = player_name + std::to_string(seat),
                           .shape = Capsule{player_radius, player_height},
                           .position = feet + up * (player_height / 2),
                           .mass = player_mass,
                           .friction = 0,
                           .lock_rotation = all_axes});
  avatar.aim = {.heading = heading_of(-feet)};
  avatar.load = {};
}

bool is_lost(const World& world, const Avatar& avatar) {
  return !world.contains(avatar.body) || has_fallen_off(world, avatar.body);
}

void move(World& world, const Avatar& avatar, const Wish& wish) {
  const std::optional<Touch> ground = footing(world, avatar.body);
  if (!ground) {
    if (wish.velocity != Vector3{}) {
      accelerate(world, avatar.body, wish.velocity - level(world.velocity(avatar.body)), air_acceleration);
    }
    return;
  }
  // Only platforms carry a player along: a loose thing underfoot would drag its rider about as it rolled.
  const bool rides = world.type(ground->second) == BodyType::kinematic;
  const Vector3 base = rides ? velocity_at(world, ground->second, ground->point) : Vector3{};
  accelerate(world, avatar.body, wish.velocity + level(base - world.velocity(avatar.body)), ground_acceleration);
  if (wish.jump) {
    Vector3 velocity = world.velocity(avatar.body);
    velocity.y = std::max(velocity.y, base.y + jump_speed);
    world.set_velocity(avatar.body, velocity);
  }
}

std::vector<BodyId> within_reach(const World& world, const Avatar& avatar) {
  const Vector3 hands = world.pose(avatar.body).position + facing(avatar) * reach;
  return loose_bodies_near(world, hands, reach, avatar.body);
}

bool can_lift(const World& world, BodyId body) {
  return world.type(body) == BodyType::dynamic && world.mass(body) <= Scaled(heaviest_load) &&
         radius_of(world, body) <= largest_load_radius;
}

void carry(World& world, Avatar& avatar) {
  const Fixed arm = player_radius + carry_gap + radius_of(world, avatar.load);
  const Vector3 place = world.pose(avatar.body).position + facing(avatar) * arm + up * carry_height;
  const Vector3 offset = place - world.centre_of_mass(avatar.load);
  const std::optional<Touch> ground = footing(world, avatar.body);
  // Standing on one's own load would be a way to fly.
  if (length(offset) > carry_slack + arm || (ground && ground->second == avatar.load)) {
    avatar.load = {};
    return;
  }
  const Fixed share = std::min(carry_rate * tick_seconds(world), Fixed(1));
  const Vector3 wanted = world.velocity(avatar.body) + offset * (share / tick_seconds(world));
  accelerate(world, avatar.load, wanted - world.velocity(avatar.load), carry_acceleration);
  world.set_angular_velocity(avatar.load, world.angular_velocity(avatar.load) * (1 - share));
}

void throw_load(World& world, Avatar& avatar) {
  world.set_velocity(std::exchange(avatar.load, {}), direction(avatar.aim) * throw_speed);
}

std::vector<BodyId> shove(World& world, Avatar& avatar) {
  if (world.tick() < avatar.next_shove) {
    return {};
  }
  avatar.next_shove = world.tick() + ticks_in(world, shove_pause);
  std::vector<BodyId> bodies = within_reach(world, avatar);
  const Vector3 away = direction({avatar.aim.heading, shove_pitch});
  for (const BodyId body : bodies) {
    world.apply_impulse(body, std::min(world.mass(body) * Scaled(shove_speed), Scaled(shove_impulse)) * away);
  }
  return bodies;
}

}  // namespace pawl::arena
