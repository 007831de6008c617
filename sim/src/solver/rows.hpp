// From a contact to one lane of a block, and back.
#pragma once

#include <array>
#include <cstdint>

#include "dynamics/contact.hpp"
#include "dynamics/participant.hpp"
#include "solver/blocks.hpp"

namespace pawl {

/// What preparing a row needs of a participant, in few cache lines.
struct SolverBody {
  explicit SolverBody(const Participant& participant);

  Vector3 position;
  std::array<Compact3, 3> axes;
  /// The rounding radius, as a share of the anchor range.
  std::int32_t radius;
  /// The anchor range over each radius of gyration, in Q32.
  std::array<std::int64_t, 3> leverage;
  Scaled mass;
  Fixed friction_root;
  int anchor_exponent;
  /// Its island's choice for this step.
  int fraction_bits = 0;
  /// Of its velocity, in words; 0 unless it is dynamic.
  std::int32_t offset = 0;
  bool bouncy;
  bool conveys;
  std::int32_t rolling_resistance;
  /// Half its thickness, in the format of a patch's radius. Only that of a dynamic body counts.
  std::int32_t rolling_radius;
  /// Set if it is kinematic and moving.
  const Participant* mover = nullptr;
  const Properties* properties;
};

inline std::int32_t to_lane(Fixed value, int fraction_bits) {
  constexpr std::int64_t limit = std::int64_t{1} << 30;
  return static_cast<std::int32_t>(
      std::clamp(detail::shift_down(value.raw(), Fixed::fraction_bits - fraction_bits), -limit, limit));
}

inline Fixed from_lane(std::int32_t value, int fraction_bits) {
  return Fixed::from_raw(std::int64_t{value} << (Fixed::fraction_bits - fraction_bits));
}

inline void put(Pack3& packs, std::size_t lane, const Compact3& vector) {
  for (std::size_t axis = 0; axis < 3; ++axis) {
    packs[axis][lane] = vector[axis];
  }
}

inline void put_words(std::int32_t* words, const Vector3& vector, int fraction_bits) {
  words[0] = to_lane(vector.x, fraction_bits);
  words[1] = to_lane(vector.y, fraction_bits);
  words[2] = to_lane(vector.z, fraction_bits);
}

/// Both are in radians per substep, which makes the result the same at every tick rate.
inline Softness softness_of(Fixed frequency, Fixed damping_ratio) {
  const Fixed resistance = 2 * damping_ratio + frequency;
  const Fixed stiffness = frequency * resistance;
  return {.bias = to_lane(frequency / resistance, coefficient_bits),
          .firmness = to_lane(stiffness / (1 + stiffness), coefficient_bits)};
}

/// `first` and `second` are the contact's. The lane must be zero. `substep_rate` is in substeps a second.
void prepare_lane(const Contact& contact, const SolverBody& first, const SolverBody& second, std::int64_t substep_rate,
                  Block& block, std::size_t lane);

/// Keeps the lane's impulses for the next step's warm start.
void store_lane(const Block& block, std::size_t lane, const SolverBody& first, const SolverBody& second,
                Contact& contact);

}  // namespace pawl
