// Bodies enter a step: their frames, bounds, damping and forces.
#include "step/step.hpp"
#include "tuning.hpp"

namespace pawl {

/// Sets the frame and the bounds, which take in half of any pair's margin.
void Step::place(Participant& participant, const Vector3& position, const Quaternion& rotation) const {
  const Properties& properties = *participant.properties;
  participant.skin = properties.skin;
  participant.position = position;
  participant.axes = axes_of(rotation);
  participant.origin = origin_of(properties, position, participant.axes);
  participant.bounds = grown(bounds_of(properties.core, participant.origin, participant.axes),
                             half(tuning::margin_in_skins * properties.skin + gravity_margin_));
}

void Step::gather_awake_bodies() {
  auto& participants = work_.participants;
  participants.clear();
  work_.movers.clear();
  work_.participant_of.resize(state_.slots.size());
  for (const AwakeBody& body : state_.awake) {
    work_.participant_of[body.index] = static_cast<std::uint32_t>(participants.size());
    Participant& participant = participants.emplace_back();
    const Properties& properties = state_.properties_of(body.index);
    participant.properties = &properties;
    participant.index = body.index;
    participant.dynamic = properties.is_dynamic();
    place(participant, body.motion.position, body.motion.rotation);
    // Half of the damping comes before the step and half after, which makes it second order.
    participant.velocity = damped(body.motion.velocity, properties.linear_kept);
    participant.spin = damped(participant.axes.to_local(body.motion.angular_velocity), properties.angular_kept);
  }
  for (const Push& push : state_.pushes) {
    Participant& participant = participants[work_.participant_of[push.index]];
    participant.velocity_gain += push.velocity;
    participant.spin_gain += push.spin;
  }
  const Vector3 gravity_gain = state_.definition.gravity / state_.definition.tick_rate;
  for (Participant& participant : participants) {
    const Properties& properties = *participant.properties;
    if (!state_.pushes.empty()) {
      participant.velocity_gain = limited(participant.velocity_gain, 2 * limits::speed);
      participant.spin_gain = limited(participant.spin_gain, 2 * limits::speed / properties.reach);
    }
    participant.set_travel(participant.velocity + participant.velocity_gain, participant.spin + participant.spin_gain,
                           seconds_);
    participant.bounds = swept(grown(participant.bounds, participant.sweep), participant.travel);
    if (participant.dynamic) {
      participant.velocity_gain += gravity_gain;
    }
    work_.movers.push_back({.index = participant.index, .bounds = participant.bounds, .travel = participant.travel});
  }
}

/// Makes a resting body a participant, unless it already is one, and returns its position.
std::uint32_t Step::enlist(std::uint32_t index) {
  std::uint32_t& position = work_.participant_of[index];
  if (position >= work_.participants.size() || work_.participants[position].index != index) {
    position = static_cast<std::uint32_t>(work_.participants.size());
    const Slot& slot = state_.slots[index];
    place(work_.participants.emplace_back(
              Participant{.properties = slot.properties.get(), .index = index, .asleep = slot.island != nullptr}),
          slot.rest.position, slot.rest.rotation);
  }
  return position;
}

}  // namespace pawl
