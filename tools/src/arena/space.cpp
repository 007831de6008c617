#include "arena/space.hpp"

#include <algorithm>
#include <utility>

#include "arena/tuning.hpp"

namespace pawl::arena {
namespace {

/// More than a full match, so that everyone can stand side by side.
constexpr int candidate_spots = 96;
constexpr Fixed spot_spacing = 0.8_fx;
constexpr Fixed golden_angle = 2.39996_fx;
/// Keeps a new player's bounding box off that of the floor.
constexpr Fixed headroom = 0.1_fx;
constexpr int most_lifts = 256;
constexpr Fixed deepest_level = 4000;
constexpr Fixed farthest = 1'000'000;

Fixed top_of(const World& world, BodyId body) {
  const Pose pose = world.pose(body);
  const Vector3 local_up = rotate(inverse(pose.rotation), up);
  const Vector3 reach_up{abs(local_up.x), abs(local_up.y), abs(local_up.z)};
  return pose.position.y + dot(reach_up, size_of(world.shape(body))) / 2;
}

bool has_level_below(const World& world, const Vector3& point) {
  return std::ranges::any_of(world.bodies_in({point - up * deepest_level, point}),
                             [&](BodyId body) { return world.type(body) != BodyType::dynamic; });
}

Vector3 lifted_clear(const World& world, Vector3 feet, const Vector3& size, bool trust_level) {
  for (int lift = 0; lift < most_lifts; ++lift) {
    const Fixed before = feet.y;
    const Bounds room{feet - level(size) / 2, feet + level(size) / 2 + up * size.y};
    for (const BodyId body : world.bodies_in(room)) {
      if (!trust_level || world.type(body) != BodyType::immovable) {
        feet.y = std::max(feet.y, top_of(world, body) + headroom);
      }
    }
    if (feet.y == before) {
      break;
    }
  }
  return feet;
}

}  // namespace

Vector3 limited(const Vector3& vector, Fixed longest) {
  return length(vector) > longest ? normalized(vector) * longest : vector;
}

Bounds around(const Vector3& centre, Fixed radius) {
  const Vector3 corner{radius, radius, radius};
  return {centre - corner, centre + corner};
}

Fixed radius_of(const World& world, BodyId body) {
  const Shape& shape = world.shape(body);
  const Vector3 size = size_of(shape);
  return (std::holds_alternative<Sphere>(shape) ? size.x : length(size)) / 2;
}

Fixed distance(const World& world, BodyId body, const Vector3& point) {
  const Pose pose = world.pose(body);
  const Vector3 size = size_of(world.shape(body));
  Vector3 outside = rotate(inverse(pose.rotation), point - pose.position);
  for (int axis = 0; axis < 3; ++axis) {
    outside[axis] = std::max(abs(outside[axis]) - size[axis] / 2, Fixed{});
  }
  return length(outside);
}

bool has_fallen_off(const World& world, BodyId body) {
  return world.velocity(body).y < -lost_speed && !has_level_below(world, world.pose(body).position);
}

void retrieve_one(World& world) {
  const Fixed start = world.spawns().empty() ? 0 : world.spawns().front().y;
  const Bounds depths{{-farthest, -farthest, -farthest}, {farthest, start - lost_depth, farthest}};
  for (const BodyId body : world.bodies_in(depths)) {
    if (world.type(body) == BodyType::dynamic && has_fallen_off(world, body)) {
      const Vector3 size = size_of(world.shape(body));
      const Vector3 spot = free_spot(world, body.index, size + up * return_height);
      if (has_level_below(world, spot)) {
        world.set_pose(body, {.position = spot + up * (return_height + size.y / 2)});
        world.set_velocity(body, {});
        world.set_angular_velocity(body, {});
      }
      return;
    }
  }
}

Vector3 free_spot(const World& world, std::size_t spawn, const Vector3& size) {
  const auto spawns = world.spawns();
  const Vector3 centre = (spawns.empty() ? Vector3{} : spawns[spawn % spawns.size()]) + up * headroom;
  // Spots are tried along a spiral. The best is over the level, and then the lowest.
  Vector3 best{};
  std::pair best_rank{true, Fixed::max()};
  for (int spot = 0; spot < candidate_spots && best_rank != std::pair{false, centre.y}; ++spot) {
    const Fixed angle = golden_angle * spot;
    const Vector3 offset = Vector3{cos(angle), 0, sin(angle)} * (spot_spacing * sqrt(Fixed(spot)));
    // A spawn point may stand on a slope, inside the slope's bounding box: there its author knows best.
    const Vector3 feet = lifted_clear(world, centre + offset, size, !spawns.empty() && spot == 0);
    const std::pair rank{!has_level_below(world, feet), feet.y};
    if (rank < best_rank) {
      best = feet;
      best_rank = rank;
    }
  }
  return best;
}

Fixed tick_seconds(const World& world) { return Fixed(1) / world.definition().tick_rate; }

TickNumber ticks_in(const World& world, Fixed seconds) {
  return static_cast<TickNumber>(std::max<std::int64_t>(round(seconds * world.definition().tick_rate), 1));
}

}  // namespace pawl::arena
