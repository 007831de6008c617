// The names here are those of the snapshot's columns, so they last.
#include "joints/joint_parts.hpp"

namespace pawl {

void JointLimits::fields(Fields& field) {
  field("low", low);
  field("high", high);
}

void Motor::fields(Fields& field) {
  field("speed", speed);
  field("max_force", max_force);
}

void Spring::fields(Fields& field) {
  field("stiffness", stiffness);
  field("damping", damping);
  field("rest", rest);
}

void BrokenJoint::fields(Fields& field) {
  field("joint", joint);
  field("a", a);
  field("b", b);
  field("anchor", anchor);
}

void JointEnd::fields(Fields& field) {
  field("body", body);
  field("pose", pose);
}

void JointTraits::fields(Fields& field) {
  field("name", name);
  field("kind", kind);
  field("a", ends[0]);
  field("b", ends[1]);
  field("guide", guide);
  field("limits", limits);
  field("motor", motor);
  field("spring", spring);
  field("cone", cone);
  field("length", length);
  field("steering", steering);
  field("breaking_force", breaking_force);
  field("breaking_torque", breaking_torque);
  field("collide", collide);
}

void Joint::fields(Fields& field) {
  field("angle", angle);
  field("steering", steering);
  field("impulse", impulse);
  field("moment", moment);
  field("impulses", impulses);
  field("bends", bends);
  field("index", index);
  field("a", a);
  field("b", b);
  field("fraction_bits", fraction_bits);
  field("moment_end", moment_end);
}

}  // namespace pawl
