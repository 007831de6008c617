// From a joint to one lane of a block, and back.
#pragma once

#include "solver/turning.hpp"

namespace pawl {

/// A joint as one step sees it.
class JointLane {
 public:
  JointLane() = default;
  /// `anchors` are from each holder's position, along its axes. `travel` bounds how far they move apart in the step.
  JointLane(Joint& joint, const JointProperties& properties, const std::array<const Holder*, 2>& holders,
            const std::array<Vector3, 2>& anchors, const MassPair& masses, Fixed travel);

  /// What the kernel needs to make the rows. The lane must be zero.
  void write_geometry(const Substep& substep, JointBlock& block, std::size_t lane);
  /// Limits, motors and springs, in the units that the rows turned out to have.
  void write_drives(const Substep& substep, JointBlock& block, std::size_t lane) const;
  void store(const JointBlock& block, std::size_t lane, const JointArrays& arrays) const;

 private:
  [[nodiscard]] std::int32_t carried(std::int32_t impulse) const;
  [[nodiscard]] int fraction_bits() const { return holders_[1]->fraction_bits; }

  Joint* joint_ = nullptr;
  const JointProperties* properties_ = nullptr;
  std::array<const Holder*, 2> holders_{};
  std::array<Vector3, 2> anchors_;
  MassPair masses_;
  Fixed travel_;
  /// Linear and angular rows are scaled by 2 to these powers.
  int linear_exponent_ = 0;
  int angular_exponent_ = 0;
};

std::uint32_t rigid_row_count(JointKind kind);
}  // namespace pawl
