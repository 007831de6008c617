#include "joints/stance.hpp"

#include "tuning.hpp"

namespace pawl {

Quaternion shortest_turn(const Vector3& from, const Vector3& to) {
  const Vector3 across = cross(from, to);
  const Fixed sine = length(across);
  return Quaternion::from_axis_angle(sine < tuning::coincident ? any_across(from) : across, atan2(sine, dot(from, to)));
}

Quaternion steered_end(const JointProperties& properties, Fixed steering) {
  const Quaternion& straight = properties.ends[0].rotation;
  return steering == 0 ? straight
                       : Quaternion::from_axis_angle(rotate(properties.guide, {1, 0, 0}), steering) * straight;
}

Stance::Stance(const JointProperties& properties, const Joint& joint, const std::array<Pose, 2>& centres)
    : ends_{Pose{transform(centres[0], properties.ends[0].position),
                 centres[0].rotation * steered_end(properties, joint.steering)},
            Pose{transform(centres[1], properties.ends[1].position),
                 centres[1].rotation * properties.ends[1].rotation}},
      guide_(centres[0].rotation * properties.guide),
      relative_(inverse(ends_[0].rotation) * ends_[1].rotation) {}

Fixed Stance::twist(Fixed near) const {
  const Fixed angle = 2 * atan2(relative_.x, relative_.w);
  return angle + 2 * pi * round((near - angle) / (2 * pi));
}

Vector3 Stance::swing() const {
  const Vector3 axis = rotate(relative_, {1, 0, 0});
  const Vector3 across{0, -axis.z, axis.y};
  return normalized(across) * atan2(length(across), axis.x);
}

}  // namespace pawl
