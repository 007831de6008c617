// From a jointed body to one lane of a turning block, and back.
#pragma once

#include "dynamics/participant.hpp"
#include "solver/joint_blocks.hpp"

namespace pawl {

/// What a joint's end is fastened to. One that nothing can push is a stand-in, which only that joint uses.
struct Holder {
  Vector3 position{};
  /// Of the principal axes.
  Quaternion rotation{};
  /// Both are 0 if it cannot turn.
  Vector3 gyration{};
  Vector3 inverse_gyration{};
  Gyroscope gyroscope{};
  bool stands_in = false;
  /// Of its velocity, in words.
  std::int32_t offset = 0;
  int fraction_bits = 0;
};

/// The substep's length. It is kept with more bits than a Fixed has.
struct Substep {
  static constexpr int extra_bits = 13;

  explicit Substep(std::uint32_t tick_rate);

  Fixed rate;
  /// In seconds, times 2^extra_bits.
  Fixed length;
};

Holder holder_of(const Participant& body, std::int32_t offset, int fraction_bits);

void put_rotation(Pack4& packs, std::size_t lane, const Quaternion& rotation);
void start_rotation(const Holder& holder, const JointArrays& arrays);
/// The lane must be zero.
void prepare_turning(const Holder& holder, const Substep& substep, const JointArrays& arrays, TurningBlock& block,
                     std::size_t lane);

/// After the substeps: the rotation of the axes that the spin is along, and that of the principal axes.
Quaternion carrier_of(const Holder& holder, const JointArrays& arrays);
Quaternion rotation_of(const Holder& holder, const JointArrays& arrays);

}  // namespace pawl
