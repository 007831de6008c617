#include "arena/guards/instincts.hpp"

#include <algorithm>

#include "arena/guards/guards_tuning.hpp"
#include "arena/space.hpp"
#include "pawl/sim/character.hpp"
#include "pawl/sim/platform.hpp"
#include "pawl/sim/water.hpp"

namespace pawl::arena {
namespace {

using namespace guarding;

std::optional<Vector3> glimpse(const Situation& now, const Sight& sight, const Fighter& other) {
  for (const Fixed height : {chest_height, eye_height}) {
    const Vector3 point = point_of(now.world, other, height);
    if (can_see(now.world, now.self.body, sight, point, other.body)) {
      return point;
    }
  }
  return std::nullopt;
}

/// Into [-pi, pi], for the difference of two headings.
Fixed shortest_turn(Fixed angle) { return angle - 2 * pi * round(angle / (2 * pi)); }

bool gives_way(const Situation& now, BodyId body) {
  const World& world = now.world;
  return body == now.self.load || is_door(world, body) ||
         (world.type(body) == BodyType::dynamic && world.mass(body).to_fixed() < trifling_mass);
}

/// The height of the footing at a place, above the fighter's own.
std::optional<Fixed> rise_to(const Situation& now, const Vector3& place) {
  const World& world = now.world;
  if (is_swimming(now)) {
    return Fixed();
  }
  for (const Hit& hit :
       world.cast_ray_all(place + up * eye_height, -up * (eye_height + deepest_drop), {.except = now.self.body})) {
    if (!gives_way(now, hit.body)) {
      const Fixed rise = hit.point.y - now.feet.y;
      const bool deep = water_at(world, hit.point + up * wading_depth).has_value();
      return rise <= highest_rise && (!deep || rise >= 0) ? std::optional(rise) : std::nullopt;
    }
  }
  return std::nullopt;
}

bool is_under_crusher(const Situation& now, const Vector3& place) {
  const auto hit = now.world.cast_ray(place + up * feeler_height, up * crusher_height, {.except = now.self.body});
  return hit && now.world.type(hit->body) == BodyType::kinematic && !is_door(now.world, hit->body);
}

}  // namespace

bool is_well_inside_world(const Vector3& point) {
  return std::max({abs(point.x), abs(point.y), abs(point.z)}) < edge_of_world;
}

std::optional<Sighting> spot_enemy(const Situation& now, const Sight& sight, FighterId watched, std::uint64_t turn) {
  std::optional<Sighting> nearest;
  Fixed least = Fixed::max();
  const auto look_at = [&](const Fighter& other, Fixed weight) {
    const Fixed distance = length(point_of(now.world, other) - now.feet) * weight;
    if (const auto point = distance < least ? glimpse(now, sight, other) : std::nullopt) {
      nearest = Sighting{other.id, *point};
      least = distance;
    }
  };
  std::vector<const Fighter*> others;
  for (const Fighter& other : now.battle.fighters) {
    if (!are_enemies(now.self, other) || !is_alive(now.world, other)) {
      continue;
    }
    if (other.id == watched) {
      look_at(other, loyalty);
    } else if (length(point_of(now.world, other) - now.feet) <= sight.range + fighter_height) {
      others.push_back(&other);
    }
  }
  for (std::size_t count = 0; count < std::min(others.size(), enemies_in_a_look); ++count) {
    look_at(*others[static_cast<std::size_t>((turn * enemies_in_a_look + count) % others.size())], 1);
  }
  return nearest;
}

Fixed angle_between(const Aim& one, const Aim& other) {
  return std::max(abs(shortest_turn(other.heading - one.heading)), abs(other.pitch - one.pitch));
}

Aim turned_towards(const Aim& from, const Aim& to, Fixed most) {
  if (angle_between(from, to) <= most) {
    return {shortest_turn(to.heading), to.pitch};
  }
  return {shortest_turn(from.heading + std::clamp(shortest_turn(to.heading - from.heading), -most, most)),
          from.pitch + std::clamp(to.pitch - from.pitch, -most, most)};
}

bool is_swimming(const Situation& now) {
  return character_status(now.world, now.self.body).footing == Footing::swimming;
}

bool is_door(const World& world, BodyId body) {
  if (world.type(body) == BodyType::immovable) {
    return false;
  }
  if (is_named(world.name(body), "door")) {
    return true;
  }
  if (path_state(world, body) == PathState::none) {
    return false;
  }
  const Bounds box = bounds_of(world.shape(body));
  const Vector3 size = box.max - box.min;
  return std::min(size.x, size.z) < thickest_door && size.y >= fighter_height;
}

bool is_open(const Situation& now, const Vector3& way) {
  if (!is_well_inside_world(now.feet)) {
    return false;
  }
  const Vector3 stride = limited(way, feeler_length);
  const std::optional<Fixed> rise = rise_to(now, now.feet + stride);
  if (!rise || is_under_crusher(now, now.feet + stride + up * *rise)) {
    return false;
  }
  const auto hit = now.world.cast_shape(Sphere{fighter_radius}, {now.feet + up * feeler_height},
                                        stride + up * std::max(*rise, Fixed()), {.except = now.self.body});
  return !hit || gives_way(now, hit->body);
}

Vector3 way_round(const Situation& now, const Vector3& way, std::int8_t& side) {
  if (is_open(now, way)) {
    return normalized(way);
  }
  for (int swerve = 1; swerve <= most_swerves; ++swerve) {
    for (const int hand : {1, -1}) {
      const Vector3 trial = rotate(Quaternion::from_axis_angle(up, swerve_angle * swerve * hand), normalized(way));
      if (side != -hand && is_open(now, trial * feeler_length)) {
        side = static_cast<std::int8_t>(hand);
        return trial;
      }
    }
  }
  side = 0;
  return {};
}

bool is_held_up(const Situation& now, const Vector3& wanted) {
  const CharacterStatus status = character_status(now.world, now.self.body);
  const Vector3 made = now.world.velocity(now.self.body) - status.ground_velocity;
  const Fixed speed = status.footing == Footing::swimming ? std::min(length(wanted), swim_speed) : length(wanted);
  return dot(made, normalized(wanted)) < speed * stalled_share;
}

}  // namespace pawl::arena
