// When a body in or near water may sleep. Nothing wakes a sleeper as waves come and go, so they are judged in advance.
#include "water/stirring.hpp"

#include "water/water_tuning.hpp"

namespace pawl {
namespace {

/// Nothing but the slow spring of buoyancy holds a floating body, so it must be far stiller than one on the ground.
bool is_settled(const Participant& body, Fixed drag) {
  const Fixed reach = body.properties->reach;
  const Fixed speed = length_bound(body.velocity) + length_bound(body.spin) * reach;
  return speed * std::max<Fixed>(drag, 1) * std::max(reach, tuning::slow_bobbing_reach) <=
         tuning::still_speed_afloat * tuning::slow_bobbing_reach;
}

/// It errs towards yes: the whole body is taken to be under water, at the depth of its top.
bool waves_may_move(const Participant& body, const Surface& surface, Fixed gravity) {
  const Properties& properties = *body.properties;
  const Pool& pool = surface.pool();
  const Fixed lift = lift_of(properties, pool, body.geometry->solid.volume);
  const Fixed trough = 2 * pool.liquid.max.y - surface.bounds().max.y;
  if (lift >= tuning::afloat_share && body.bounds.max.y > trough &&
      (!pool.trains.empty() || surface.awaits_ring(body.position, properties.reach))) {
    return true;
  }
  const Fixed surge = surface.surge_at(body.bounds.max.y);
  const Fixed speed = surge + length(pool.definition.current);
  const Fixed rate = tuning::water_linear_drag + half(tuning::water_drag_coefficient) * speed / body.geometry->thickness;
  const Fixed grip = tuning::wave_grip_share * properties.traits.friction * gravity * (1 - lift);
  return surge > tuning::still_speed_afloat && lift * pool.definition.drag * rate * speed > grip;
}

}  // namespace

void judge_rest(Participant& body, const Soaking& soaking, std::span<const Surface> surfaces, Fixed gravity) {
  if (soaking.lift >= tuning::afloat_share) {
    // However slowly a body sinks, rises or drifts, it is not at rest.
    body.supported = body.supported || (soaking.awash && soaking.flow == Vector3{});
    body.stirred = body.stirred || !is_settled(body, soaking.drag);
  }
  body.stirred = body.stirred || std::ranges::any_of(surfaces, [&](const Surface& surface) {
                   return !surface.is_calm() && overlap(body.bounds, surface.bounds()) &&
                          waves_may_move(body, surface, gravity);
                 });
}

}  // namespace pawl
