#include "solver/turning.hpp"

#include "solver/words.hpp"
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

Holder holder_of(const Participant& body, std::int32_t offset, int fraction_bits) {
  const Properties& properties = *body.properties;
  return {.position = body.position,
          .rotation = properties.to_principal(body.rotation),
          .gyration = properties.gyration,
          .inverse_gyration = properties.inverse_gyration,
          .gyroscope = properties.gyroscope,
          .offset = offset,
          .fraction_bits = fraction_bits};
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

void prepare_turning(const Holder& holder, const Substep& substep, const JointArrays& arrays, TurningBlock& block,
                     std::size_t lane) {
  block.body[lane] = holder.offset;
  const std::int32_t* spin = arrays.bodies.previous + holder.offset + spin_word;
  const Gyroscope& gyroscope = holder.gyroscope;
  for (int axis = 0; axis < 3; ++axis) {
    block.half_angle[place(axis)].set(
        lane, factor_of(holder.inverse_gyration[axis] * substep.length,
                        geometry_bits - 1 - Substep::extra_bits - holder.fraction_bits, largest_half_angle));
    block.last_spin[place(axis)][lane] = spin[axis];
    block.follows[place(axis)][lane] = gyroscope.follows[place(axis)] ? 1 : 0;
    block.takes_next[place(axis)][lane] = gyroscope.takes_next[place(axis)] ? 1 : 0;
    block.gyroscopic[place(axis)][lane] = to_lane(gyroscope.coefficients[axis], coefficient_bits);
  }
  const auto followed = std::ranges::count(gyroscope.follows, true);
  block.any_carrier_turns = block.any_carrier_turns || followed > 0;
  block.any_turns_within = block.any_turns_within || followed < 3;
  block.precesses = block.precesses || gyroscope.coefficients != Vector3{};
}

Quaternion carrier_of(const Holder& holder, const JointArrays& arrays) {
  return rotation_in(arrays.rotations + holder.offset);
}

Quaternion rotation_of(const Holder& holder, const JointArrays& arrays) {
  return carrier_of(holder, arrays) * rotation_in(arrays.rotations + holder.offset + spin_word);
}

}  // namespace pawl
