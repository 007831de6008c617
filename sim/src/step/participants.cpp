// Bodies enter a step: their frames, bounds, damping and forces.
#include "dynamics/restraint.hpp"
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
Participant& Step::enter(std::uint32_t index, const Vector3& position, const Quaternion& rotation) {
  const Properties& properties = state_.properties_of(index);
  const Placement frame = properties.frame_at(position, rotation);
  work_.participant_of[index] = static_cast<std::uint32_t>(work_.participants.size());
  return work_.participants.emplace_back(
      Participant{.bounds = grown(bounds_of(properties.geometry->envelope, frame),
                                  half(tuning::margin_in_skins * properties.skin + gravity_margin_)),
                  .index = index,
                  .layers = properties.traits.layers,
                  .mask = properties.traits.mask,
                  .sensor = properties.traits.sensor,
                  .skin = properties.skin,
                  .properties = &properties,
                  .geometry = properties.geometry.get(),
                  .frame = frame,
                  .rotation = rotation,
                  .position = position,
                  .axes = properties.skewed ? axes_of(properties.to_principal(rotation)) : frame.axes});
}

void Step::gather_awake_bodies() {
  work_.participants.clear();
  work_.movers.clear();
  work_.participant_of.resize(state_.slots.size());
  for (const AwakeBody& body : state_.awake) {
    Participant& participant = enter(body.index, body.motion.position, body.motion.rotation);
    const Properties& properties = *participant.properties;
    participant.dynamic = properties.is_dynamic();
    // Half of the damping comes before the step and half after, which makes it second order.
    participant.velocity = damped(body.motion.velocity, properties.linear_kept);
    participant.spin = damped(participant.axes.to_local(body.motion.angular_velocity), properties.angular_kept);
  }
  for (const Push& push : state_.pushes) {
    Participant& participant = work_.participants[work_.participant_of[push.index]];
    participant.velocity_gain = limited(participant.velocity_gain + push.velocity, 2 * limits::speed);
    participant.spin_gain =
        limited(participant.spin_gain + push.spin, 2 * limits::speed / participant.properties->reach);
  }
  apply_water(world_, work_.participants);
  const Vector3 gravity_gain = state_.definition.gravity / state_.definition.tick_rate;
  for (Participant& participant : work_.participants) {
    const Traits& traits = participant.properties->traits;
    const Vector3 gravity = participant.dynamic ? without(gravity_gain, traits.lock_position) : Vector3{};
    if (abs(traits.gravity_scale) > 1) {
      participant.velocity_gain += limited(gravity * traits.gravity_scale, 2 * limits::speed);
    }
    expect_travel(participant, seconds_);
    if (abs(traits.gravity_scale) <= 1) {
      participant.velocity_gain += damped(gravity, traits.gravity_scale);
    }
    work_.movers.push_back({.index = participant.index, .bounds = participant.bounds, .travel = participant.travel});
  }
}

/// Makes a resting body a participant, unless it already is one, and returns its position.
std::uint32_t Step::enlist(std::uint32_t index) {
  const std::uint32_t position = work_.participant_of[index];
  if (position >= work_.participants.size() || work_.participants[position].index != index) {
    const Slot& slot = state_.slots[index];
    enter(index, slot.rest.position, slot.rest.rotation).asleep = slot.island != nullptr;
  }
  return work_.participant_of[index];
}

}  // namespace pawl
