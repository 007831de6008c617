#include "arena/bots/terrain.hpp"

#include <algorithm>

#include "arena/bots/bots_tuning.hpp"
#include "arena/bots/fixtures.hpp"
#include "arena/guards/instincts.hpp"
#include "arena/space.hpp"
#include "pawl/sim/water.hpp"

namespace pawl::arena::bots {
namespace {

constexpr Capsule upper_body{fighter_radius, fighter_height - knee_height};

Pose upper_body_at(const Vector3& feet) { return {feet + up * (knee_height + upper_body.height / 2)}; }

std::optional<Hit> floor_at(const World& bare, const Vector3& point) {
  const Fixed above = highest_jump + highest_step;
  const std::optional<Hit> hit = bare.cast_ray(point + up * above, -up * (above + highest_drop));
  return hit && hit->fraction > 0 && hit->normal.y >= least_floor_cosine ? hit : std::nullopt;
}

bool is_on_ice(const World& bare, const Vector3& feet) {
  return std::ranges::any_of(waters(bare), [&](WaterId water) {
    const WaterDef pool = water_definition(bare, water);
    return abs(feet.y - pool.max.y) < wall_gap && holds({level(pool.min), level(pool.max)}, level(feet));
  });
}

/// Whether the floor between has no gap, and no step that is too high.
bool is_paved(const World& bare, const Foothold& from, const Foothold& to) {
  const Vector3 way = to.feet - from.feet;
  const Fixed highest = from.wet ? highest_bank : highest_step;
  if (from.floor == to.floor && abs(way.y) <= highest) {
    return true;
  }
  const std::int64_t treads = round(length(level(way)) / tread_length) + 1;
  Fixed height = from.feet.y;
  for (std::int64_t tread = 1; tread < treads; ++tread) {
    std::optional<Hit> hit = floor_at(bare, from.feet + way * tread / treads);
    if (!hit || hit->point.y < height - highest) {
      // A crack that only one probe falls into is narrower than a foot.
      hit = floor_at(bare, from.feet + way * (tread + 0.5_fx) / treads);
    }
    if (!hit || abs(hit->point.y - height) > highest) {
      return false;
    }
    height = hit->point.y;
  }
  return abs(to.feet.y - height) <= highest;
}

bool has_room(const World& bare, const Vector3& from, const Vector3& to) {
  return !bare.cast_shape(upper_body, upper_body_at(from), to - from);
}

}  // namespace

World bare_level(const World& world) {
  World bare = world;
  // Ice holds loose things fast, as static bodies.
  set_temperature(bare, thaw_temperature);
  for (const BodyId body : bare.bodies()) {
    if (bare.type(body) == BodyType::dynamic || is_door(bare, body)) {
      bare.remove(body);
    }
  }
  set_temperature(bare, frost_temperature);
  return bare;
}

std::optional<Foothold> foothold_at(const World& bare, const Vector3& point) {
  if (!is_well_inside_world(point)) {
    return std::nullopt;
  }
  Vector3 trial = point;
  // A corner takes two moves, and the third look only judges.
  for (int moves = 0;; ++moves) {
    const std::optional<Hit> floor = floor_at(bare, trial);
    if (!floor) {
      return std::nullopt;
    }
    const std::vector<Proximity> nearby = bare.near_shape(upper_body, upper_body_at(floor->point), open_gap);
    const bool may_move = moves < 2 && !nearby.empty() && nearby[0].distance < wall_gap / 2 &&
                          abs(nearby[0].normal.y) < least_floor_cosine;
    if (!may_move) {
      const Foothold found{floor->point, floor->body, nearby.empty(), is_on_ice(bare, floor->point)};
      return nearby.empty() || nearby[0].distance > 0 ? std::optional(found) : std::nullopt;
    }
    trial += normalized(level(nearby[0].normal)) * (wall_gap - nearby[0].distance);
  }
}

std::optional<Gait> gait_between(const World& bare, const Foothold& from, const Foothold& to) {
  const Vector3 way = to.feet - from.feet;
  if (is_paved(bare, from, to)) {
    const bool plain = from.open && to.open && abs(way.x) + abs(way.z) <= 1 + wall_gap;
    const Vector3 lifted = from.wet ? Vector3{from.feet.x, std::max(from.feet.y, to.feet.y), from.feet.z} : from.feet;
    return plain || has_room(bare, lifted, to.feet) ? std::optional(Gait::walk) : std::nullopt;
  }
  if (abs(way.y) <= highest_step || way.y > (from.wet ? highest_bank : highest_jump) || way.y < -highest_drop) {
    return std::nullopt;
  }
  const Vector3 high_start = from.feet + up * std::max(way.y, Fixed());
  const Vector3 high_end = high_start + level(way);
  const bool passes = has_room(bare, high_start, high_end) &&
                      (way.y > 0 ? has_room(bare, from.feet, high_start) : has_room(bare, high_end, to.feet));
  return passes ? std::optional(way.y > 0 ? Gait::jump : Gait::drop) : std::nullopt;
}

}  // namespace pawl::arena::bots
