#include "solver/drifts.hpp"

#include "tuning.hpp"

namespace pawl {
namespace {

void write_ground_drifts(const ContactSource& source, std::uint32_t position, Block& block, std::size_t lane) {
  const Contact& contact = source.contacts[position];
  const bool flipped = !source.links[position].second_moves;
  const Link link = lane_order(source.links[position]);
  const Participant& ground = source.participants[link.first];
  const int bits = source.bodies[link.second].fraction_bits;
  const auto anchor_of = [&](const ContactPoint& point) {
    return expanded(flipped ? point.on_second : point.on_first, ground.properties->anchor_exponent);
  };
  const auto set_drift = [&](Row& row, const Vector3& moment, const Vector3& direction) {
    row.drift[lane] = to_lane(dot(moment, ground.spin) - dot(direction, ground.velocity), bits);
  };
  const Vector3 normal = expanded(flipped ? negated(contact.normal) : contact.normal);
  const Vector3 into = expanded(flipped ? contact.into_second : contact.into_first);
  for (std::size_t index = 0; index < contact.point_count; ++index) {
    set_drift(block.points[index].row, cross(anchor_of(contact.points[index]), into), normal);
  }
  const TurningRadii radii = turning_radii(contact, source.bodies[link.first], source.bodies[link.second]);
  const Vector3 outward = ground.axes.to_local(normal);
  if (radii.twisting > 0) {
    set_drift(block.twist, outward * -from_lane(radii.twisting, patch_radius_bits), {});
  }
  const Vector3 surface = anchor_of(contact.middle()) + outward * ground.properties->radius;
  // Without the pull towards the axis, a load would spiral off a turntable.
  const Vector3 pull = cross(ground.spin, cross(ground.spin, surface));
  const Fixed most_gain = length_bound(ground.spin) * ground.properties->reach / tuning::substeps;
  for (std::size_t index = 0; index < 2; ++index) {
    const Vector3 tangent = take(block.tangents[index], lane, coefficient_bits);
    const Vector3 own_tangent = ground.axes.to_local(tangent);
    set_drift(block.slides[index], cross(own_tangent, surface), tangent);
    const Fixed gain = -dot(pull, own_tangent) / source.substep_rate;
    block.drift_gains[index][lane] = to_lane(std::clamp(gain, -most_gain, most_gain), bits);
    block.slides[index].drift[lane] -= block.drift_gains[index][lane] / 2;
    if (radii.rolling > 0) {
      set_drift(block.rolling->rows[index], own_tangent * -from_lane(radii.rolling, patch_radius_bits), {});
    }
  }
}

}  // namespace

void write_drifts(const ContactSource& source, std::uint32_t contact, Block& block, std::size_t lane) {
  const Link link = lane_order(source.links[contact]);
  const Participant& first = source.participants[link.first];
  const Participant& second = source.participants[link.second];
  if (!first.dynamic && first.is_moving()) {
    write_ground_drifts(source, contact, block, lane);
  }
  const Vector3 belt = second.properties->traits.surface_velocity - first.properties->traits.surface_velocity;
  for (std::size_t index = 0; index < 2; ++index) {
    block.slides[index].drift[lane] += to_lane(dot(belt, take(block.tangents[index], lane, coefficient_bits)),
                                               source.bodies[link.second].fraction_bits);
  }
}

}  // namespace pawl
