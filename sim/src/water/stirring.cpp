// When a body in or near water may sleep. Nothing wakes a sleeper as waves come and go, so they are judged in advance.
#include "water/stirring.hpp"

#include "water/water_tuning.hpp"

namespace pawl {
namespace {

/// Nothing but the slow spring of buoyancy holds a floating body, so it must be far stiller than one on the ground.
bool is_settled(const Participant& body, Fixed drag, const Bath& bath) {
  const Fixed reach = body.properties->reach;
  // A spin that turns a body by less than rounding in a step is never damped.
  const Fixed spin = std::max<Fixed>(length_bound(body.spin) - 2 * Fixed::epsilon() / bath.seconds, 0);
  const Fixed speed = length_bound(body.velocity) + spin * reach;
  const Fixed sloth =
      std::max<Fixed>(drag, 1) * (reach > tuning::slow_bobbing_reach ? reach / tuning::slow_bobbing_reach : 1);
  return speed * sloth <= tuning::still_speed_afloat || bath.lull >= tuning::lull_seconds * sloth;
}

/// It errs towards yes: the whole body is taken to be under water, at the depth of its top.
bool waves_may_move(const Participant& body, const Surface& surface, const Bath& bath) {
  const Properties& properties = *body.properties;
  const Pool& pool = surface.pool();
  const Fixed lift = bath.lift_of(properties, pool, body.geometry->solid.volume);
  const Fixed trough = 2 * pool.liquid.max.y - surface.bounds().max.y;
  if (lift >= tuning::afloat_share && body.bounds.max.y > trough &&
      (!pool.trains.empty() || surface.awaits_ring(body.position, properties.reach))) {
    return true;
  }
  const Fixed surge = surface.surge_at(body.bounds.max.y);
  const Fixed speed = surge + length(pool.definition.current);
  const Fixed rate =
      tuning::water_linear_drag + half(tuning::water_drag_coefficient) * speed / body.geometry->thickness;
  const Fixed grip = tuning::wave_grip_share * properties.traits.friction * bath.gravity * (1 - lift);
  return surge > tuning::still_speed_afloat && lift * pool.definition.drag * rate * speed > grip;
}

}  // namespace

void judge_rest(Participant& body, const Soaking& soaking, const Bath& bath) {
  if (soaking.lift >= tuning::afloat_share) {
    // However slowly a body sinks, rises or drifts, it is not at rest.
    body.supported = body.supported || (soaking.awash && soaking.flow == Vector3{});
    body.stirred = body.stirred || !is_settled(body, soaking.drag, bath);
  }
  body.stirred =
      body.stirred || std::ranges::any_of(bath.surfaces, [&](const Surface& surface) {
        return !surface.is_calm() && overlap(body.bounds, surface.bounds()) && waves_may_move(body, surface, bath);
      });
}

}  // namespace pawl
