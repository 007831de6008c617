#include "water/soaking.hpp"

#include "water/immersion.hpp"
#include "water/water_tuning.hpp"

namespace pawl {
namespace {

/// `wet` has its vectors as the sum has.
void add(Soaking& sum, const Immersion& wet, const Properties& properties, const Pool& pool, const Bath& bath) {
  const Fixed lift = bath.lift_of(properties, pool, wet.volume);
  sum.lift += lift;
  const auto blend = [share = lift / sum.lift](auto& mean, const auto& value) {
    mean = share == 1 ? value : mean + (value - mean) * share;
  };
  blend(sum.centre, wet.centre);
  blend(sum.up, wet.up);
  blend(sum.flow, wet.flow);
  blend(sum.tilting, wet.tilting);
  blend(sum.drag, pool.definition.drag);
  sum.volume = sum.volume + wet.volume;
  sum.awash = sum.awash || wet.awash;

  const Vector3 lever = lever_of(properties, wet.centre, wet.up);
  const Fixed stiffness =
      lift * (bath.gravity * bath.seconds / std::max(wet.draft, tuning::least_draft) * bath.seconds);
  sum.stiffness += stiffness;
  sum.levered_stiffness += stiffness * (1 + dot(lever, lever));
}

}  // namespace

Fixed Bath::lift_of(const Properties& properties, const Pool& pool, Scaled volume) const {
  return std::min((Scaled(pool.definition.density * fill) * volume / properties.mass).to_fixed(),
                  tuning::most_buoyancy);
}

Soaking soaking_of(const Participant& body, const Bath& bath) {
  const Properties& properties = *body.properties;
  const Vector3 position = body.position + body.velocity * half(bath.seconds);
  const Bounds near = grown({position, position}, properties.reach);
  const auto is_near = [&](const Surface& surface) { return overlap(near, surface.bounds()); };
  if (std::ranges::none_of(bath.surfaces, is_near)) {
    return {};
  }
  const Quaternion principal =
      properties.to_principal(body.rotation) * from_rotation_vector(body.spin * half(bath.seconds));
  const Placement frame = properties.frame_at(position, properties.from_principal(principal));
  Soaking sum{.axes = properties.skewed ? axes_of(principal) : frame.axes};
  for (const Surface& surface : bath.surfaces) {
    if (!is_near(surface)) {
      continue;
    }
    for (std::uint32_t piece = 0; piece < body.geometry->solids.size(); ++piece) {
      if (auto wet = immersion_of(*body.geometry, piece, frame, surface)) {
        wet->centre = sum.axes.to_local(wet->centre - position);
        wet->up = sum.axes.to_local(wet->up);
        if (wet->flow != Vector3{}) {
          wet->flow = sum.axes.to_local(wet->flow);
          wet->tilting = sum.axes.to_local(wet->tilting);
        }
        add(sum, *wet, properties, surface.pool(), bath);
      }
    }
  }
  return sum;
}

}  // namespace pawl
