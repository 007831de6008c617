// Bodies enter a step: their frames, bounds, damping and forces.
#include "dynamics/restraint.hpp"
#include "state/buffers.hpp"
#include "step/step.hpp"
#include "systems/phases.hpp"
#include "tuning.hpp"

namespace pawl {
namespace {

/// What the body does if nothing is in its way. Plain gravity is left out, since every margin includes it.
void expect_travel(Participant& body, Fixed seconds) {
  body.set_travel(body.velocity + body.velocity_gain, body.spin + body.spin_gain, seconds);
  // A turn that leaves the core as it was must not carry a contact's anchors away.
  for (int axis = 0; axis < 3; ++axis) {
    body.turn[axis] = body.properties->swing_radii[axis] == 0 ? 0 : body.turn[axis];
  }
  body.bounds = swept(grown(body.bounds, body.bounded_sweep()), body.travel);
}

}  // namespace

/// The bounds take in half of any pair's margin.
void Step::enter(Participant& body, std::uint32_t index, const Vector3& position, const Quaternion& rotation) const {
  const Properties& properties = state_.properties_of(index);
  body.frame = properties.frame_at(position, rotation);
  body.bounds = grown(bounds_of(properties.geometry->envelope, body.frame),
                      half(tuning::margin_in_skins * properties.skin + gravity_margin_));
  body.index = index;
  body.layers = properties.traits.layers;
  body.mask = properties.traits.mask;
  body.sensor = properties.traits.sensor;
  body.skin = properties.skin;
  body.properties = &properties;
  body.geometry = properties.geometry.get();
  body.rotation = rotation;
  body.position = position;
  body.axes = properties.skewed ? axes_of(properties.to_principal(rotation)) : body.frame.axes;
}

/// Overwrites whatever an earlier step left, since making a new participant would write it all twice.
void Step::enter_awake(std::size_t position) {
  const AwakeBody& awake = state_.awake[position];
  Participant& body = work_.participants[position];
  enter(body, awake.index, awake.motion.position, awake.motion.rotation);
  work_.participant_of[awake.index] = static_cast<std::uint32_t>(position);
  const Properties& properties = *body.properties;
  body.dynamic = properties.is_dynamic();
  body.asleep = body.supported = body.stirred = false;
  body.stop = body.inertia_scale = 1;
  body.velocity_gain = body.spin_gain = {};
  // Half of the damping comes before the step and half after, which makes it second order.
  body.velocity = damped(awake.motion.velocity, properties.linear_kept);
  body.spin = damped(body.axes.to_local(awake.motion.angular_velocity), properties.angular_kept);
}

void Step::foresee(std::size_t position, const Vector3& gravity_gain) {
  Participant& body = work_.participants[position];
  const Traits& traits = body.properties->traits;
  const Vector3 gravity = body.dynamic ? without(gravity_gain, traits.lock_position) : Vector3{};
  if (abs(traits.gravity_scale) > 1) {
    body.velocity_gain += limited(gravity * traits.gravity_scale, 2 * limits::speed);
  }
  work_.still_bounds[position] = body.bounds;
  expect_travel(body, seconds_);
  if (abs(traits.gravity_scale) <= 1) {
    body.velocity_gain += damped(gravity, traits.gravity_scale);
  }
  work_.movers[position] = {.index = body.index, .bounds = body.bounds, .travel = body.travel};
}

void Step::gather_awake_bodies() {
  const std::size_t count = state_.awake.size();
  resize_snugly(work_.participants, count);
  work_.movers.resize(count);
  work_.still_bounds.resize(count);
  work_.participant_of.resize(state_.slots.size());
  const Vector3 gravity_gain = state_.definition.gravity / state_.definition.tick_rate;
  const bool only_gravity = state_.pushes.empty() && !holds_water(world_);
  team_.each(count, grains::bodies, [&](std::size_t position) {
    enter_awake(position);
    if (only_gravity) {
      foresee(position, gravity_gain);
    }
  });
  if (only_gravity) {
    return;
  }
  for (const Push& push : state_.pushes) {
    Participant& body = work_.participants[work_.participant_of[push.index]];
    body.velocity_gain = limited(body.velocity_gain + push.velocity, 2 * limits::speed);
    body.spin_gain = limited(body.spin_gain + push.spin, 2 * limits::speed / body.properties->reach);
  }
  apply_water(world_, work_.participants, team_);
  team_.each(count, grains::bodies, [&](std::size_t position) { foresee(position, gravity_gain); });
}

/// Makes a resting body a participant, unless it already is one, and returns its position.
std::uint32_t Step::enlist(std::uint32_t index) {
  std::uint32_t& position = work_.participant_of[index];
  if (position >= work_.participants.size() || work_.participants[position].index != index) {
    const Slot& slot = state_.slots[index];
    position = static_cast<std::uint32_t>(work_.participants.size());
    resize_snugly(work_.participants, std::size_t{position} + 1);
    Participant& body = work_.participants.back();
    enter(body, index, slot.rest.position, slot.rest.rotation);
    body.asleep = slot.island != nullptr;
  }
  return position;
}

}  // namespace pawl
