// A step is judged by its own shape alone, and never by where the character came from. So no run of small gains, by
// jumps or by steps, takes it up a wall or a steep slope.
#include "characters/terrain.hpp"

#include <algorithm>
#include <tuple>

#include "characters/characters_tuning.hpp"

namespace pawl::walking {
namespace {

/// All that its probes can reach.
Bounds region_of(const Walker& walker, Fixed sight, Fixed depth) {
  const Build& build = walker.build;
  const Fixed side = 2 * build.radius + sight;
  const Fixed vertical = build.step_height + build.radius + sight;
  return {walker.feet - Vector3{side, vertical + depth, side},
          walker.feet + Vector3{side, build.height + vertical, side}};
}

}  // namespace

Terrain::Terrain(const Walker& walker, Fixed sight, Fixed depth)
    : walker_(walker),
      sight_(sight),
      foot_radius_(walker.build.radius * tuning::character_foot_share),
      slope_cosine_(cos(walker.build.max_slope) - tuning::character_slope_slack),
      surroundings_(walker.world, walker.body, walker.finder.bodies_in(region_of(walker, sight, depth))) {}

bool Terrain::is_walkable(const Vector3& normal) const {
  return dot(normal, walker_.up) >= slope_cosine_ && normal.y > tuning::character_square_sine;
}

std::vector<Surface> Terrain::survey(const Vector3& feet) const {
  std::vector<Surface> surfaces =
      surroundings_.surfaces_near(probe_at(feet, walker_.build.radius, walker_.build.height), sight_);
  for (Surface& surface : surfaces) {
    surface.walkable = is_walkable(surface.normal);
    // A light thing is kicked aside, unless it is so low that the capsule would only press it down.
    const bool is_kicked = is_light(surface) && surface.point.y - feet.y > walker_.build.radius * (1 - slope_cosine_);
    if (!(surface.walkable && surface.on_face) && !is_kicked) {
      surface.step_top = step_top(surface, feet);
    }
  }
  return surfaces;
}

std::optional<Fixed> Terrain::room(Fixed rise) const {
  const auto hit = surroundings_.sweep(probe_at(walker_.feet, walker_.build.radius, walker_.build.height), rise);
  return hit ? std::optional(hit->fraction * abs(rise)) : std::nullopt;
}

/// A step has a floor just before it, or else under the character, and a tread not too far above that.
std::optional<Fixed> Terrain::step_top(const Surface& surface, const Vector3& feet) const {
  const Build& build = walker_.build;
  const Fixed highest = build.step_height + tuning::character_step_slack;
  if (surface.normal.y < -tuning::character_square_sine || surface.point.y > feet.y + build.radius + highest) {
    return std::nullopt;
  }
  for (const Vector3& offset : {normalized(level(surface.normal)) * foot_radius_, level(feet - surface.point)}) {
    if (const std::optional<Fixed> floor = floor_before(surface.point, offset)) {
      if (const std::optional<Fixed> top = tread_at(surface.point, *floor + highest)) {
        return top;
      }
    }
  }
  return std::nullopt;
}

/// The y at which the floor beside an edge would pass under it.
std::optional<Fixed> Terrain::floor_before(const Vector3& edge, const Vector3& offset) const {
  const Fixed depth = walker_.build.step_height + foot_radius_ + 2 * tuning::character_step_slack;
  const auto hit = surroundings_.sweep(probe_at(edge + offset + upwards(tuning::character_step_slack), 0, 0), -depth);
  if (!hit || !is_walkable(hit->normal)) {
    return std::nullopt;
  }
  return hit->point.y + sloped(-offset, hit->normal).y;
}

/// Drops a ball the size of a foot on the point, from just above the y `limit`. It must come to rest under that.
std::optional<Fixed> Terrain::tread_at(const Vector3& point, Fixed limit) const {
  const Fixed start = limit + half(foot_radius_);
  const Piece ball = probe_at({point.x, start, point.z}, foot_radius_, 2 * foot_radius_);
  if (point.y > limit || surroundings_.overlaps(ball)) {
    return std::nullopt;
  }
  const auto hit = surroundings_.sweep(ball, point.y - tuning::character_step_slack - start);
  if (!hit || !is_walkable(hit->normal) || hit->point.y > limit) {
    return std::nullopt;
  }
  return std::max(hit->point.y, point.y);
}

bool Terrain::is_bank(const Surface& surface, Fixed limit) const {
  if (tread_at(surface.point, limit)) {
    return true;
  }
  // A sloping bank's top lies further in, where its plane reaches the limit or before.
  const Vector3 inwards = level(surface.normal) * -(surface.normal.y / dot(level(surface.normal), surface.normal));
  const Vector3 crest = surface.point + inwards * (limit - surface.point.y);
  if (!surface.on_face || surface.normal.y < tuning::character_square_sine ||
      length(crest - surface.point) > walker_.build.height) {
    return false;
  }
  const Terrain beyond(walker_, walker_.build.height, 0);
  return beyond.tread_at(crest, limit).has_value();
}

bool is_light(const Surface& surface) { return surface.weight && *surface.weight < tuning::character_light_share; }

std::optional<Surface> ground_among(std::span<const Surface> surfaces, const Walker& walker, const Leeway& leeway) {
  const Vector3 heading = normalized(level(walker.character.walk));
  const auto rank = [&](const Surface& surface) {
    return std::tuple(is_light(surface), dot(surface.normal, heading), -surface.normal.y);
  };
  std::optional<Surface> ground;
  std::optional<Surface> prop;
  int props = 0;
  for (const Surface& surface : surfaces) {
    if (surface.gap > leeway.reach || surface.normal.y < -tuning::character_square_sine) {
      continue;
    }
    ++props;
    prop = !prop && surface.normal.y > tuning::character_square_sine ? surface : prop;
    const bool stays = (leeway.follows && surface.is_followed()) ||
                       dot(walker.velocity - surface.velocity, surface.plane()) <= tuning::character_parting_speed;
    // A riser that it has not mounted yet holds nothing up.
    const bool holds = surface.walkable || (surface.step_top && surface.normal.y > tuning::character_graze);
    if (holds && stays && (!ground || rank(surface) < rank(*ground))) {
      ground = surface;
    }
  }
  if (!ground && prop && props > 1 && leeway.wedged) {
    ground = prop;
    ground->normal = upwards(1);
    ground->on_face = false;
  }
  return ground;
}

bool is_held_up(std::span<const Surface> surfaces, const Walker& walker, const Vector3& velocity) {
  return !surfaces.empty() &&
         abs(velocity.y - surfaces[0].velocity.y) < -walker.gravity.y * walker.seconds * tuning::character_wedged_share;
}

}  // namespace pawl::walking
