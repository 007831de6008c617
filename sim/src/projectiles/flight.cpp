// A tick's path is the chord between two states of the integrator. Each hit starts a new leg for the time that is left.
#include "projectiles/flight.hpp"

#include <utility>

#include "breaking/breaking_tuning.hpp"
#include "projectiles/impact.hpp"
#include "projectiles/projectiles_tuning.hpp"
#include "triggers/gates.hpp"

namespace pawl::flight {
namespace {

void cap(Vector3& vector, Fixed limit) {
  if (largest_of(abs(vector)) > half(limit)) {
    vector = limited(vector, limit);
  }
}

Filter filter_of(const Projectile& projectile) { return {.mask = projectile.mask, .except = projectile.ignore}; }

Bounds surroundings_of(const Projectile& projectile) {
  return bounds_around(projectile.position, projectile.radius + 2 * tuning::projectile_skin);
}

/// Half of what a projectile falls in a tick at most, so that one that slides meets the ground in every tick.
Fixed skin_for(Fixed gravity, std::uint32_t tick_rate) {
  const Fixed fall = half(gravity) / (tick_rate * tick_rate);
  return std::clamp(half(fall), 2 * tuning::projectile_lift, tuning::projectile_skin);
}

bool is_held(const Vector3& relative_velocity) {
  return length_bound(relative_velocity) <= tuning::projectile_held_speed;
}

/// The share of its energy that a projectile keeps, in the frame of what it hit.
Fixed energy_kept(const Vector3& before, const Vector3& after) {
  return std::min<Fixed>(dot(after, after) / dot(before, before), 1);
}

Fixed damage_of(const Projectile& projectile, Fixed closing) {
  if (projectile.damage != by_energy) {
    return projectile.damage;
  }
  constexpr Fixed safe = tuning::projectile_safe_speed;
  const Scaled energy = projectile.mass * (closing > safe ? half(closing * closing - safe * safe) : 0);
  return std::min<Scaled>(energy / tuning::joules_per_health, limits::projectile_damage).to_fixed();
}

/// A projectile that lay on the body already meets it at once. Falling through its skin in every tick, and being lifted
/// out again, would make it creep down a slope.
void meet_early(const Path& path, Meeting& meeting) {
  const Vector3 start = meeting.obstacle.carried(path.from, 0);
  const Fixed gap = meeting.gap + dot(start - meeting.centre, meeting.normal);
  if (gap <= 2 * tuning::projectile_skin) {
    meeting.fraction = 0;
    meeting.gap = gap;
    meeting.centre = start;
  }
}

}  // namespace

Vector3 Flight::Leg::velocity_at(Fixed fraction) const {
  return start_velocity + (end_velocity - start_velocity) * fraction;
}

void Flight::Leg::skip(Fixed fraction) {
  const Vector3 skipped = path.travel * fraction;
  start_velocity = velocity_at(fraction);
  path.from += skipped;
  path.travel -= skipped;
  path.time += (1 - path.time) * fraction;
}

Flight::Flight(World& world, News& news, std::optional<std::uint64_t>& checked)
    : world_(world),
      news_(news),
      obstacles_(world),
      waters_(world),
      gravity_(world.definition().gravity),
      tick_rate_(world.definition().tick_rate),
      strides_(tick_rate_),
      longest_travel_((limits::speed + speed_rounding) / tick_rate_),
      skin_(skin_for(length(gravity_), tick_rate_)),
      leaning_speed_(length(gravity_) / tick_rate_ + sqrt(4 * length(gravity_) * skin_)),
      creeping_limit_(std::clamp<std::int64_t>(round(tuning::seconds_to_sleep * tick_rate_),
                                               tuning::least_creeping_ticks, UINT8_MAX)),
      level_changed_(std::exchange(checked, obstacles_.stamp()) != obstacles_.stamp()) {}

void Flight::advance(Projectile& projectile) {
  if (projectile.phase == Phase::resting && stays_at_rest(projectile)) {
    return;
  }
  Leg leg{.path = {.from = projectile.position, .radius = projectile.radius, .filter = filter_of(projectile)},
          .start_velocity = projectile.velocity,
          .weight = projectile.gravity_scale};
  if (waters_.any()) {
    if (const std::optional<Wading> wading = waters_.wading_of(projectile.speck())) {
      leg.start_velocity = wading->velocity;
      leg.weight *= wading->weight;
    }
  }
  fly(projectile, strides_.of(projectile.integrator, projectile.drag), leg);
  Touches touches;
  for (int gates = 0;;) {
    Meeting* meeting = obstacles_.sweep(leg.path);
    if (gates < tuning::most_projectile_gates &&
        pass_gate(projectile, meeting != nullptr ? meeting->fraction : 1, leg)) {
      ++gates;
      continue;
    }
    if (meeting != nullptr && projectile.phase != Phase::flying && leg.path.time == 0 && touches.count == 0) {
      meet_early(leg.path, *meeting);
    }
    if (meeting == nullptr || !hit(projectile, *meeting, leg, touches)) {
      break;
    }
  }
  const Vector3 start = std::exchange(projectile.position, leg.path.from + leg.path.travel);
  projectile.velocity = leg.end_velocity;
  if (touches.count > 0 || projectile.phase != Phase::flying || projectile.creeping_ticks > 0) {
    cap(projectile.velocity, limits::speed);
    settle(projectile, touches, length_bound(projectile.position - start));
  }
}

void Flight::settle(Projectile& projectile, const Touches& touches, Fixed moved) {
  projectile.phase = touches.count > 0 ? Phase::sliding : Phase::flying;
  projectile.surroundings = 0;
  if (touches.any_stirring || moved * tick_rate_ > tuning::projectile_creep_speed) {
    projectile.creeping_ticks = 0;
    return;
  }
  // One that slid to a halt may have done so beyond an edge, which the next tick shows.
  const bool lies = touches.held && is_held(projectile.velocity) && moved <= 2 * tuning::projectile_skin;
  if (touches.normal && (++projectile.creeping_ticks >= creeping_limit_ || lies)) {
    projectile.velocity = {};
    projectile.phase = Phase::resting;
    projectile.creeping_ticks = 0;
    projectile.surroundings = obstacles_.stamp(surroundings_of(projectile));
  }
}

bool Flight::stays_at_rest(const Projectile& projectile) {
  const Bounds region = surroundings_of(projectile);
  if (level_changed_ && obstacles_.stamp(region) != projectile.surroundings) {
    return false;
  }
  const Filter filter = filter_of(projectile);
  return !obstacles_.any_awake_in(region, filter) ||
         obstacles_.sweep({.from = projectile.position, .radius = projectile.radius, .filter = filter}) == nullptr;
}

/// Sets the leg's travel and its velocity at the end.
void Flight::fly(const Projectile& projectile, const Stride& stride, Leg& leg) const {
  Vector3 pull = leg.weight == 1 ? gravity_ : gravity_ * leg.weight;
  if (projectile.wind != Vector3{}) {
    pull += projectile.wind * projectile.drag;
  }
  leg.path.travel = stride.travel(leg.start_velocity, pull);
  leg.end_velocity = stride.end_velocity(leg.start_velocity, pull);
  cap(leg.path.travel, longest_travel_);
  cap(leg.end_velocity, limits::speed);
}

bool Flight::pass_gate(const Projectile& projectile, Fixed furthest, Leg& leg) {
  Path& path = leg.path;
  const std::optional<GateCrossing> gate = gate_crossed(world_, path.from, path.from + path.travel);
  if (!gate || gate->fraction > furthest) {
    return false;
  }
  leg.skip(std::min(gate->fraction + tuning::projectile_gate_depth / length(path.travel), furthest));
  path.from += gate->shift;
  path.left = {};
  news_.jumps.push_back({projectile.id, path.from, gate->radius});
  return true;
}

bool Flight::hit(Projectile& projectile, const Meeting& meeting, Leg& leg, Touches& touches) {
  const Obstacle& obstacle = meeting.obstacle;
  const Vector3 velocity = leg.velocity_at(meeting.fraction);
  Impact impact(world_, projectile, meeting);
  const Vector3 relative = velocity - impact.surface_velocity();
  const Fixed closing = -dot(relative, meeting.normal);
  const bool stops = projectile.on_hit == OnHit::stop;
  const bool bounces = closing >= tuning::bounce_speed;
  const bool leans = !stops && !bounces && closing <= leaning_speed_;
  const bool arrives = !leans && projectile.phase == Phase::flying && touches.count == 0;
  const bool strikes = stops || bounces || arrives;
  if (strikes) {
    news_.hits.push_back({projectile.id, obstacle.id, impact.point(), meeting.normal, length(relative),
                          damage_of(projectile, closing), projectile.user_id, normalized(relative)});
  } else if (leans) {
    impact.lean();
  }
  ++touches.count;
  touches.any_stirring = touches.any_stirring || world_.is_awake(obstacle.id) ||
                         impact.surface_velocity() != Vector3{} || (!leans && obstacle.properties->is_dynamic());

  const Vector3 lift = meeting.gap < -tuning::projectile_lift ? Vector3{} : meeting.normal * tuning::projectile_lift;
  leg.skip(meeting.fraction);
  leg.path.from += lift;
  leg.path.left = obstacle.id;
  leg.path.left_from = meeting.centre + lift;
  if (stops) {
    leg.path.travel = meeting.centre - leg.path.from;
    leg.end_velocity = impact.stick(velocity);
    projectile.last_tick = world_.tick();
    return false;
  }

  const Fixed restitution = bounces ? std::max(projectile.restitution, obstacle.properties->traits.restitution) : 0;
  leg.start_velocity = impact.bounce(velocity, restitution);
  if (strikes && projectile.damage != by_energy) {
    projectile.damage *= energy_kept(relative, leg.start_velocity - impact.surface_velocity());
  }
  if (touches.count == tuning::most_projectile_hits) {
    // It is wedged, or rattles in a gap.
    touches.held = restitution == 0;
    leg.end_velocity = touches.held ? impact.body_velocity() : leg.start_velocity;
    leg.path.travel = {};
    return false;
  }
  const TimeStep rest(1 - leg.path.time, tick_rate_);
  if (restitution > 0) {
    fly(projectile, Stride(projectile.integrator, projectile.drag, rest), leg);
    touches.normal.reset();
    touches.held = false;
  } else {
    slide(impact, meeting, leg.end_velocity - velocity, leg, touches);
  }
  // The body has made its move already, so the rest of the way is counted from where that took the point of the hit.
  Vector3 onward = leg.path.travel - impact.body_velocity() * rest.seconds();
  if (restitution == 0) {
    onward -= meeting.normal * std::min<Fixed>(dot(onward, meeting.normal), 0);
  }
  leg.path.travel = meeting.centre + meeting.normal * (skin_ - meeting.gap) + onward - leg.path.from;
  return true;
}

/// The surface takes up what the rest of the leg would have gained towards it.
void Flight::slide(Impact& impact, const Meeting& meeting, const Vector3& gain, Leg& leg, Touches& touches) const {
  leg.end_velocity = impact.bounce(leg.start_velocity + gain, 0);
  const std::optional<Vector3> last = std::exchange(touches.normal, meeting.normal);
  Vector3 clearance;
  if (const Fixed cosine = last ? dot(*last, meeting.normal) : 1; abs(cosine) < tuning::projectile_crease_cosine) {
    // Turned back into the surface before, it can only follow the crease between the two, a skin off each.
    const Vector3 crease = normalized(cross(*last, meeting.normal));
    for (Vector3* velocity : {&leg.start_velocity, &leg.end_velocity}) {
      if (const Vector3 relative = *velocity - impact.body_velocity(); dot(relative, *last) < 0) {
        // Both surfaces press to take the rest away, and both rub.
        const Fixed along = dot(relative, crease);
        const Fixed rub = impact.friction() * -dot(relative, *last) / (1 + cosine);
        *velocity = impact.body_velocity() + crease * with_sign_of(std::max<Fixed>(abs(along) - rub, 0), along);
      }
    }
    clearance = (*last - meeting.normal * cosine) * (skin_ / (1 + cosine));
  }
  leg.path.travel = half(leg.start_velocity + leg.end_velocity) * ((1 - leg.path.time) / tick_rate_) + clearance;
  touches.held = is_held(leg.end_velocity - impact.body_velocity());
}

}  // namespace pawl::flight
