#pragma once

#include "world/state.hpp"

namespace pawl {

/// A contact as users see it, at the bodies' present poses.
inline Touch touch_of(const WorldState& state, const Contact& contact) {
  // The smaller body's anchor is the finer one, and follows a sliding patch.
  const bool on_first = state.properties_of(contact.first).reach <= state.properties_of(contact.second).reach;
  const std::uint32_t index = on_first ? contact.first : contact.second;
  const Properties& properties = state.properties_of(index);
  const Motion motion = state.motion_of(index);
  const ContactPoint middle = contact.middle();
  const Vector3 anchor = expanded(on_first ? middle.on_first : middle.on_second, properties.anchor_exponent);
  const Vector3 normal = expanded(contact.normal);
  return {.first = state.id_of(contact.first),
          .second = state.id_of(contact.second),
          .point = transform({motion.position, properties.to_principal(motion.rotation)}, anchor) +
                   (on_first ? normal : -normal) * properties.radius,
          .normal = normal};
}

}  // namespace pawl
