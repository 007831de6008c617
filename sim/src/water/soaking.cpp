#include "water/soaking.hpp"

#include "water/immersion.hpp"
#include "water/water_tuning.hpp"

namespace pawl {
namespace {

/// `wet` has its vectors as the sum has, and `fall` is gravity times the squared step.
void add(Soaking& sum, const Immersion& wet, const Properties& properties, const Pool& pool, Fixed fall) {
  const Fixed lift = lift_of(properties, pool, wet.volume);
  sum.lift += lift;
  const Fixed share = lift == sum.lift ? 1 : lift / sum.lift;
  sum.centre += (wet.centre - sum.centre) * share;
  sum.flow += (wet.flow - sum.flow) * share;
  sum.drag += (pool.definition.drag - sum.drag) * share;
  sum.volume = sum.volume + wet.volume;
  sum.awash = sum.awash || wet.awash;

  const Vector3 lever = lever_of(properties, wet.centre, transposed(sum.axes).y);
  const Fixed stiffness = lift * (fall / std::max(wet.draft, tuning::least_draft));
  sum.stiffness += stiffness;
  sum.levered_stiffness += stiffness * (1 + dot(lever, lever));
}

}  // namespace

Fixed lift_of(const Properties& properties, const Pool& pool, Scaled volume) {
  return std::min((Scaled(pool.definition.density) * volume / properties.mass).to_fixed(), tuning::most_buoyancy);
}

Soaking soaking_of(const Participant& body, std::span<const Surface> surfaces, Fixed gravity, Fixed seconds) {
  const Properties& properties = *body.properties;
  const Vector3 position = body.position + body.velocity * half(seconds);
  const Bounds near = grown({position, position}, properties.reach);
  const auto is_near = [&](const Surface& surface) { return overlap(near, surface.bounds()); };
  if (std::ranges::none_of(surfaces, is_near)) {
    return {};
  }
  const Quaternion principal = properties.to_principal(body.rotation) * from_rotation_vector(body.spin * half(seconds));
  const Placement frame = properties.frame_at(position, properties.from_principal(principal));
  Soaking sum{.axes = properties.skewed ? axes_of(principal) : frame.axes};
  const Fixed fall = gravity * seconds * seconds;
  for (const Surface& surface : surfaces) {
    if (!is_near(surface)) {
      continue;
    }
    for (std::uint32_t piece = 0; piece < body.geometry->solids.size(); ++piece) {
      if (auto wet = immersion_of(*body.geometry, piece, frame, surface)) {
        wet->centre = sum.axes.to_local(wet->centre - position);
        wet->flow = wet->flow == Vector3{} ? wet->flow : sum.axes.to_local(wet->flow);
        add(sum, *wet, properties, surface.pool(), fall);
      }
    }
  }
  return sum;
}

}  // namespace pawl
