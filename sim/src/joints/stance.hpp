#pragma once

#include <array>

#include "joints/joint_parts.hpp"

namespace pawl {

/// How a joint stands at one moment: where its ends are in the world, and how far each freedom has been used.
class Stance {
 public:
  /// `centres` are each body's centre of mass and principal axes.
  Stance(const JointProperties& properties, const Joint& joint, const std::array<Pose, 2>& centres);

  [[nodiscard]] const Vector3& anchor(std::size_t end) const { return ends_[end].position; }
  [[nodiscard]] Vector3 gap() const { return anchor(1) - anchor(0); }
  [[nodiscard]] Vector3 axis() const { return rotate(ends_[0].rotation, {1, 0, 0}); }
  [[nodiscard]] Vector3 guide() const { return rotate(guide_, {1, 0, 0}); }

  /// About the axis, within half a turn of `near`.
  [[nodiscard]] Fixed twist(Fixed near = 0) const;
  /// The turn that takes a's axis to b's, as a rotation vector in the frame of a's end.
  [[nodiscard]] Vector3 swing() const;
  [[nodiscard]] Fixed half_swing_cosine() const { return length({relative_.x, relative_.w, 0}); }

 private:
  std::array<Pose, 2> ends_;
  Quaternion guide_;
  Quaternion relative_;
};

/// Both have unit length.
Quaternion shortest_turn(const Vector3& from, const Vector3& to);

/// The rotation of the end on a, in its principal frame, once a wheel's steering is taken in.
Quaternion steered_end(const JointProperties& properties, Fixed steering);

}  // namespace pawl
