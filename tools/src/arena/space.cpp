#include "arena/space.hpp"

#include <algorithm>
#include <tuple>

#include "arena/tuning.hpp"
#include "pawl/sim/character.hpp"
#include "pawl/sim/joint.hpp"

namespace pawl::arena {
namespace {

/// More than a full match, so that everyone can stand side by side.
constexpr int candidate_spots = 96;
constexpr Fixed spot_spacing = 0.8_fx;
constexpr Fixed golden_angle = 2.39996_fx;
/// Keeps a new player off the floor.
constexpr Fixed headroom = 0.1_fx;
/// A spot this little above the spawn point is as good as the point itself.
constexpr Fixed small_lift = 0.75_fx;
constexpr Fixed deepest_level = 4000;
constexpr Fixed farthest = 1'000'000;

Vector3 way_down(const Vector3& from, Fixed depth) { return in_world(from - up * depth) - from; }

/// A place to stand. The least is the best.
struct Foothold {
  bool off_level = true;
  bool on_loose_thing = false;
  Fixed lift{};
  Vector3 feet{};

  [[nodiscard]] auto rank() const { return std::tuple(off_level, on_loose_thing, lift); }
};

/// Lowers a box onto what is there: from just above the point, which keeps it under a roof, or else from the sky.
Foothold spot_at(const World& world, const Vector3& point, const Vector3& size) {
  const Shape box = Box{size};
  const Vector3 middle = up * (size.y / 2);
  for (const Fixed height : {headroom, small_lift, deepest_level}) {
    const Pose start{in_world(point + middle + up * height)};
    if (!world.near_shape(box, start).empty() || !has_level_below(world, start.position)) {
      continue;
    }
    const Vector3 travel = way_down(start.position, deepest_level);
    if (const std::optional<Hit> hit = world.cast_shape(box, start, travel)) {
      const Vector3 feet = start.position - middle + up * std::min(travel.y * hit->fraction + headroom, Fixed{});
      return {false, world.type(hit->body) == BodyType::dynamic, std::max(feet.y - point.y - small_lift, Fixed{}),
              feet};
    }
  }
  const Vector3 feet = in_world(point + up * size.y) - up * (size.y - headroom);
  return {.on_loose_thing = !world.near_shape(box, {in_world(feet + middle)}).empty(), .feet = feet};
}

}  // namespace

Vector3 in_world(Vector3 point) {
  for (int axis = 0; axis < 3; ++axis) {
    point[axis] = std::clamp(point[axis], -farthest, farthest);
  }
  return point;
}

Vector3 limited(const Vector3& vector, Fixed longest) {
  return length(vector) > longest ? normalized(vector) * longest : vector;
}

Bounds around(const Vector3& centre, Fixed radius) {
  const Vector3 corner{radius, radius, radius};
  return {centre - corner, centre + corner};
}

Fixed radius_of(const World& world, BodyId body) {
  const Shape& shape = world.shape(body);
  const Bounds box = bounds_of(shape);
  const Pose pose = world.pose(body);
  const Vector3 centre = rotate(inverse(pose.rotation), world.centre_of_mass(body) - pose.position);
  if (const auto* sphere = std::get_if<Sphere>(&shape)) {
    return sphere->radius + length(centre);
  }
  Vector3 corner;
  for (int axis = 0; axis < 3; ++axis) {
    corner[axis] = std::max(centre[axis] - box.min[axis], box.max[axis] - centre[axis]);
  }
  return length(corner);
}

std::vector<BodyId> loose_bodies_near(const World& world, const Vector3& point, Fixed range, BodyId except) {
  std::vector<BodyId> bodies;
  for (const Proximity& found : world.near_point(in_world(point), range, {.except = except})) {
    if (world.type(found.body) == BodyType::dynamic) {
      bodies.push_back(found.body);
    }
  }
  return bodies;
}

std::optional<Hit> first_between(const World& world, const Vector3& from, const Vector3& to, BodyId except) {
  return world.cast_ray(in_world(from), in_world(to) - in_world(from), {.except = except});
}

bool is_exposed(const World& world, const Vector3& from, BodyId except, BodyId body, const Vector3& to) {
  const std::optional<Hit> hit = first_between(world, from, to, except);
  return !hit || hit->body == body;
}

bool has_level_below(const World& world, const Vector3& point) {
  const Vector3 from = in_world(point);
  return std::ranges::any_of(world.cast_ray_all(from, way_down(from, deepest_level)),
                             [&](const Hit& hit) { return world.type(hit.body) != BodyType::dynamic; });
}

bool has_fallen_off(const World& world, BodyId body) {
  return world.velocity(body).y < -lost_speed && !has_level_below(world, world.pose(body).position);
}

void retrieve_one(World& world) {
  const Fixed start = world.spawns().empty() ? 0 : world.spawns().front().y;
  const Bounds depths{{-farthest, -farthest, -farthest}, {farthest, start - lost_depth, farthest}};
  for (const BodyId body : world.bodies_in(depths)) {
    if (world.type(body) == BodyType::dynamic && has_fallen_off(world, body) && !is_character(world, body) &&
        joints_of(world, body).empty()) {
      const Bounds box = bounds_of(world.shape(body));
      const Vector3 size = box.max - box.min;
      const Vector3 spot = free_spot(world, spawn_point(world, body.index), size + up * return_height);
      if (has_level_below(world, spot)) {
        world.set_pose(body, {.position = in_world(spot + up * return_height - level(size) / 2 - box.min)});
        world.set_velocity(body, {});
        world.set_angular_velocity(body, {});
      }
      return;
    }
  }
}

Vector3 spawn_point(const World& world, std::size_t number) {
  const auto spawns = world.spawns();
  return spawns.empty() ? Vector3{} : spawns[number % spawns.size()];
}

Vector3 free_spot(const World& world, const Vector3& point, const Vector3& size) {
  const Vector3 centre = in_world(point);
  // Spots are tried along a spiral.
  Foothold best = spot_at(world, centre, size);
  for (int turn = 1; turn < candidate_spots && best.rank() != Foothold{.off_level = false}.rank(); ++turn) {
    const Fixed angle = golden_angle * turn;
    const Vector3 offset = Vector3{cos(angle), 0, sin(angle)} * (spot_spacing * sqrt(Fixed(turn)));
    if (const Foothold spot = spot_at(world, centre + offset, size); spot.rank() < best.rank()) {
      best = spot;
    }
  }
  return best.feet;
}

Fixed tick_seconds(const World& world) { return Fixed(1) / world.definition().tick_rate; }

TickNumber ticks_in(const World& world, Fixed seconds) {
  return static_cast<TickNumber>(std::max<std::int64_t>(round(seconds * world.definition().tick_rate), 1));
}

}  // namespace pawl::arena
