// From the step's velocities to the new poses.
#include <atomic>

#include "dynamics/restraint.hpp"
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
  if (const AxisSet locks = properties.traits.lock_rotation; locks != AxisSet{}) {
    // In world axes, where the locked parts can be made exactly zero.
    motion.rotation = renormalized(
        from_rotation_vector(without(body.axes.to_world(outcome.mean_spin), locks) * seconds) * motion.rotation);
    motion.angular_velocity = body.axes.to_world(outcome.spin);
    return;
  }
  Vector3 spin = outcome.mean_spin;
  const Quaternion turned = properties.rotor.advance(spin, seconds);
  const Quaternion principal = properties.to_principal(motion.rotation) * turned;
  motion.rotation = renormalized(properties.from_principal(principal));
  if (properties.rotor.is_even()) {
    motion.angular_velocity = body.axes.to_world(outcome.spin);
    return;
  }
  // What the solver added beyond the mean stays put in the world while the body turns. It is carried over times the
  // radii of gyration, where its length is its energy: a thin rod would turn a little momentum into a wild spin.
  const Vector3 added = each_times(outcome.spin - outcome.mean_spin, properties.gyration);
  spin += each_times(axes_of(turned).to_local(added), properties.inverse_gyration);
  motion.angular_velocity = rotate(principal, spin);
}

/// Moves a body as the carrier moves after `time`, so that the next step finds them as they met.
void take_along(Motion& motion, const Participant& load, const Participant& carrier, Fixed time) {
  const Traits& traits = load.properties->traits;
  const Quaternion turned = from_rotation_vector(carrier.axes.to_world(carrier.turn) * (1 - time));
  const Vector3 arm = motion.position - (carrier.position + carrier.travel * time);
  motion.position +=
      without(carrier.position + carrier.travel + rotate(turned, arm) - motion.position, traits.lock_position);
  if (traits.lock_rotation == AxisSet{}) {
    motion.rotation = renormalized(turned * motion.rotation);
  }
}

}  // namespace

void Step::plan_travel() {
  work_.outcomes.resize(state_.awake.size());
  team_.each(state_.awake.size(), grains::bodies, [this](std::size_t position) {
    Participant& body = work_.participants[position];
    const Outcome& outcome = work_.outcomes[position] =
        body.dynamic && work_.islands.is_constrained(position) ? work_.solver.outcome(position) : free_flight(body);
    body.set_travel(limited(outcome.mean_velocity, limits::speed), outcome.mean_spin, seconds_);
  });
}

bool Step::is_any_crushed() {
  std::atomic<bool> any = false;
  team_.each(work_.links.size(), grains::pairs, [&](std::size_t position) {
    const ContactLink& link = work_.links[position];
    if (!link.is_paired() && -work_.solver.result(position).gap >
                                 tuning::deepest_crush * work_.participants[link.mover()].geometry->thickness) {
      any = true;
    }
  });
  return any;
}

/// Soft contacts give way to a heavy enough load, however slowly it presses. The ground must not. Between a kinematic
/// body and a static one, it is the kinematic one that passes through.
void Step::resist_crushing() {
  if (!is_any_crushed()) {
    return;
  }
  work_.lifts.assign(state_.awake.size(), {});
  for (const BodyType type : {BodyType::kinematic, BodyType::immovable}) {
    for (std::size_t position = 0; position < work_.links.size(); ++position) {
      const ContactLink& link = work_.links[position];
      if (link.is_paired() || work_.solver.result(position).gap >= -tuning::thinnest_skin) {
        continue;
      }
      Participant& body = work_.participants[link.mover()];
      const Participant& ground = work_.participants[link.first_moves ? link.second : link.first];
      if (ground.properties->traits.type != type) {
        continue;
      }
      Vector3& lifted = work_.lifts[link.mover()];
      const Compact3& normal = state_.contacts[position].normal;
      const Vector3 out = expanded(link.first_moves ? negated(normal) : normal);
      const Fixed excess =
          -work_.solver.result(position).gap - dot(lifted, out) - tuning::deepest_crush * body.geometry->thickness;
      if (excess > 0) {
        const Fixed sunk = std::clamp<Fixed>(dot(ground.travel - body.travel, out), 0, excess);
        const Vector3 lift = without(out * sunk, body.properties->traits.lock_position);
        body.travel += lift;
        lifted += lift;
      }
    }
  }
}

void Step::move_bodies() {
  team_.each(state_.awake.size(), grains::bodies, [this](std::size_t position) { move_body(position); });
  for (const Carry& carry : work_.carries) {
    take_along(state_.awake[carry.load].motion, work_.participants[carry.load], work_.participants[carry.carrier],
               carry.time);
  }
}

void Step::move_body(std::size_t position) {
  const Participant& body = work_.participants[position];
  Motion& motion = state_.awake[position].motion;
  if (!body.dynamic) {
    // Its velocities are orders, which rounding must not wear down.
    const Fixed tick_rate = state_.definition.tick_rate;
    motion.position += motion.velocity / tick_rate;
    if (motion.angular_velocity != Vector3{}) {
      motion.rotation = renormalized(from_rotation_vector(motion.angular_velocity / tick_rate) * motion.rotation);
    }
    return;
  }
  const Properties& properties = *body.properties;
  const Outcome& outcome = work_.outcomes[position];
  motion.position += body.stop == 1 ? body.travel : body.travel * body.stop;
  const bool turns_freely = body.stop == 1 && properties.traits.lock_rotation == AxisSet{};
  if (const std::optional<TurnedBody> turned = turns_freely && work_.islands.is_constrained(position)
                                                   ? work_.solver.turned(position, outcome.spin)
                                                   : std::nullopt) {
    motion.rotation = renormalized(properties.from_principal(turned->rotation));
    motion.angular_velocity = turned->angular_velocity;
  } else {
    turn(motion, body, outcome, seconds_ * body.stop);
  }
  motion.velocity = damped(outcome.velocity, properties.linear_kept);
  motion.angular_velocity = damped(motion.angular_velocity, properties.angular_kept);
  limit_speeds(motion, properties);
}

}  // namespace pawl
