#include "solver/turning.hpp"

#include "joints/joint_tuning.hpp"
#include "solver/rows.hpp"
#include "tuning.hpp"

namespace pawl {
namespace {

constexpr std::int32_t largest_half_angle = 3 << (geometry_bits - 2);

std::size_t place(int axis) { return static_cast<std::size_t>(axis); }

std::array<std::int32_t, 4> words_of(const Quaternion& q) {
  return {to_lane(q.x, geometry_bits), to_lane(q.y, geometry_bits), to_lane(q.z, geometry_bits),
          to_lane(q.w, geometry_bits)};
}

Quaternion rotation_in(const std::int32_t* words) {
  return {from_lane(words[0], geometry_bits), from_lane(words[1], geometry_bits), from_lane(words[2], geometry_bits),
          from_lane(words[3], geometry_bits)};
}

}  // namespace

Substep::Substep(std::uint32_t tick_rate) : rate(tick_rate * tuning::substeps), length(Fixed(1 << extra_bits) / rate) {}

void set_factor(FactorPack& factor, std::size_t lane, Fixed value, int exponent, std::int32_t most) {
  constexpr int fraction_bits = 31;
  const int bits = detail::bits_of(value.raw());
  const int size = bits - Fixed::fraction_bits + exponent;
  const int power = std::clamp(size, 0, 30);
  const auto fitted = [](std::int64_t word) {
    return static_cast<std::int32_t>(std::min<std::int64_t>(word, INT32_MAX));
  };
  factor.limit[lane] = fitted(size > 0 ? std::int64_t{most} >> std::min(size, 31) : detail::scale(most, -size));
  factor.power[lane] = 1 << power;
  factor.fraction[lane] = fitted(detail::scale(value.raw(), fraction_bits - bits + size - power));
}

Holder holder_of(const Participant& body, std::int32_t offset, int fraction_bits) {
  const Properties& properties = *body.properties;
  Holder holder{.position = body.position,
                .rotation = properties.to_principal(body.rotation),
                .gyration = properties.gyration,
                .inverse_gyration = properties.inverse_gyration,
                .offset = offset,
                .fraction_bits = fraction_bits};
  // A lock takes up the gyroscopic torque, and is applied along the axes that the step began with.
  if (properties.traits.lock_rotation == AxisSet{}) {
    const Vector3& g = holder.gyration;
    for (int axis = 0; axis < 3; ++axis) {
      const Fixed next = g[next_axis(axis)];
      const Fixed last = g[next_axis(next_axis(axis))];
      const Fixed inverse = holder.inverse_gyration[axis];
      holder.follows[place(axis)] = (abs(next - last) * inverse) * ((next + last) * inverse) > tuning::symmetry;
    }
    if (std::ranges::count(holder.follows, true) < 2) {
      holder.follows = {};
    }
  }
  return holder;
}

void put_rotation(Pack4& packs, std::size_t lane, const Quaternion& rotation) {
  const std::array words = words_of(rotation);
  for (std::size_t part = 0; part < words.size(); ++part) {
    packs[part][lane] = words[part];
  }
}

void start_rotation(const Holder& holder, const JointArrays& arrays) {
  std::ranges::copy(words_of(holder.rotation), arrays.rotations + holder.offset);
  std::ranges::copy(words_of({}), arrays.rotations + holder.offset + spin_word);
}

// With f where the carrier follows and w for the spin, I_1 w_1' = (f_3 I_2 - f_2 I_3) w_2 w_3. The part that is taken
// as a spin and not as an angle is the one with the larger radius, which keeps the coefficient under 6.
void prepare_turning(const Holder& holder, const Substep& substep, const JointArrays& arrays, TurningBlock& block,
                     std::size_t lane) {
  block.body[lane] = holder.offset;
  const std::int32_t* spin = arrays.bodies.previous + holder.offset + spin_word;
  for (int axis = 0; axis < 3; ++axis) {
    const Fixed inverse = holder.inverse_gyration[axis];
    set_factor(block.half_angle[place(axis)], lane, inverse * substep.length,
               geometry_bits - 1 - Substep::extra_bits - holder.fraction_bits, largest_half_angle);
    block.last_spin[place(axis)][lane] = spin[axis];
    if (!holder.follows[place(axis)]) {
      continue;
    }
    const int next = next_axis(axis);
    const int last = next_axis(next);
    const auto moment = [&](int own, int other) {
      const Fixed ratio = holder.gyration[own] * inverse;
      return holder.follows[place(other)] ? ratio * ratio : 0;
    };
    const bool takes_next = holder.gyration[next] >= holder.gyration[last];
    const Fixed euler = std::clamp<Fixed>(moment(next, last) - moment(last, next), -2, 2);
    block.follows[place(axis)][lane] = 1;
    block.takes_next[place(axis)][lane] = takes_next ? 1 : 0;
    block.gyroscopic[place(axis)][lane] = to_lane(
        2 * euler * (holder.gyration[axis] * holder.inverse_gyration[takes_next ? next : last]), coefficient_bits);
    block.precesses = true;
  }
}

Quaternion carrier_of(const Holder& holder, const JointArrays& arrays) {
  return rotation_in(arrays.rotations + holder.offset);
}

Quaternion rotation_of(const Holder& holder, const JointArrays& arrays) {
  return carrier_of(holder, arrays) * rotation_in(arrays.rotations + holder.offset + spin_word);
}

}  // namespace pawl
