// From the step's velocities to the new poses.
#include "step/step.hpp"
#include "tuning.hpp"

namespace pawl {
namespace {

/// Exact under constant forces.
Outcome free_flight(const Participant& body) {
  return {.velocity = body.velocity + body.velocity_gain,
          .spin = body.spin + body.spin_gain,
          .mean_velocity = body.velocity + half(body.velocity_gain),
          .mean_spin = body.spin + half(body.spin_gain)};
}

void turn(Motion& motion, const Participant& body, const Outcome& outcome, Fixed seconds) {
  const Properties& properties = *body.properties;
  if (outcome.mean_spin == Vector3{}) {
    motion.angular_velocity = body.axes.to_world(outcome.spin);
    return;
  }
  Vector3 spin = outcome.mean_spin;
  const Quaternion turned = properties.rotor.advance(spin, seconds);
  motion.rotation = renormalized(motion.rotation * turned);
  if (properties.rotor.is_even()) {
    motion.angular_velocity = body.axes.to_world(outcome.spin);
    return;
  }
  // What the solver added beyond the mean stays put in the world while the body turns. It is carried over times the
  // radii of gyration, where its length is its energy: a thin rod would turn a little momentum into a wild spin.
  const Vector3 added = each_times(outcome.spin - outcome.mean_spin, properties.gyration);
  spin += each_times(axes_of(turned).to_local(added), properties.inverse_gyration);
  motion.angular_velocity = rotate(motion.rotation, spin);
}

}  // namespace

void Step::move_bodies() {
  const Fixed tick_rate = state_.definition.tick_rate;
  for (std::size_t position = 0; position < state_.awake.size(); ++position) {
    Participant& body = work_.participants[position];
    Motion& motion = state_.awake[position].motion;
    const Properties& properties = *body.properties;
    if (!body.dynamic) {
      // Its velocities are orders, which rounding must not wear down.
      motion.position += motion.velocity / tick_rate;
      if (motion.angular_velocity != Vector3{}) {
        motion.rotation = renormalized(from_rotation_vector(motion.angular_velocity / tick_rate) * motion.rotation);
      }
      continue;
    }
    const Outcome outcome =
        work_.islands.has_contacts(position) ? work_.solver.outcome(body, position) : free_flight(body);
    body.set_travel(limited(outcome.mean_velocity, limits::speed), outcome.mean_spin, seconds_);
    motion.position += body.travel;
    turn(motion, body, outcome, seconds_);
    motion.velocity = damped(outcome.velocity, properties.linear_kept);
    motion.angular_velocity = damped(motion.angular_velocity, properties.angular_kept);
    limit_speeds(motion, properties);
  }
  for (std::size_t position = 0; position < state_.contacts.size(); ++position) {
    const Link link = work_.links[position];
    std::int32_t& allowance = state_.contacts[position].allowance;
    const Fixed used = relative_travel(work_.participants[link.first], work_.participants[link.second]);
    allowance = used.raw() < allowance ? allowance - static_cast<std::int32_t>(used.raw()) : 0;
  }
}

}  // namespace pawl
