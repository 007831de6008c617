#include "motion/pose_track.hpp"

#include <algorithm>
#include <bit>
#include <cstddef>

#include "motion/coding.hpp"

namespace pawl::replay {
namespace {

constexpr std::size_t position_channels = 3;
/// The most that keeps every prediction within 64 bits.
constexpr int max_bits = 28;
/// Steps of about a millimetre, and of a tenth of a degree.
constexpr int least_bits = 10;

/// The least n for which a box of this size fits in a cube of 2^n metres.
int size_exponent(const Vector3& size) {
  const Fixed longest = std::max({size.x, size.y, size.z, Fixed::epsilon()});
  return 64 - std::countl_zero(static_cast<std::uint64_t>(longest.raw() - 1)) - Fixed::fraction_bits;
}

}  // namespace

PoseTrack::PoseTrack(const Item& item, const Bounds& bounds) : position_bits_(max_bits), rotation_bits_(max_bits) {
  // Scenery is stored once and its seams must meet, so it takes all the precision there is.
  if (!item.scenery) {
    // A small item moves in steps of under 1/256 of its size; a large one turns in steps of a millimetre at its ends.
    position_bits_ = std::clamp(9 - size_exponent(bounds.max - bounds.min), least_bits, max_bits);
    // It turns about its origin, which need not be its middle.
    const int reach = std::max(size_exponent(bounds.min * -2), size_exponent(bounds.max * 2));
    rotation_bits_ = std::clamp(position_bits_ + reach, least_bits, max_bits);
  }
  earlier_ = latest_ = quantise(item.pose);
}

bool PoseTrack::is_as_fine_as(const PoseTrack& other) const {
  return position_bits_ >= other.position_bits_ && rotation_bits_ >= other.rotation_bits_;
}

void PoseTrack::write_start(ByteWriter& writer) const {
  writer.number(static_cast<std::uint64_t>(position_bits_));
  writer.number(static_cast<std::uint64_t>(rotation_bits_));
  for (const std::int64_t steps : latest_) {
    writer.signed_number(steps);
  }
}

PoseTrack PoseTrack::read_start(ByteReader& reader) {
  PoseTrack track;
  track.position_bits_ = reader.number_up_to(max_bits);
  track.rotation_bits_ = reader.number_up_to(max_bits);
  track.earlier_ = track.latest_ = track.read_steps(reader, {});
  return track;
}

void PoseTrack::write_move(ByteWriter& writer, const Pose& pose) {
  const Steps steps = quantise(pose);
  if (steps == latest_) {
    rest();
    return;
  }
  const Steps predicted = predict();
  for (std::size_t channel = 0; channel < steps.size(); ++channel) {
    writer.signed_number(steps[channel] - predicted[channel]);
  }
  move_to(steps);
}

void PoseTrack::read_move(ByteReader& reader) { move_to(read_steps(reader, predict())); }

void PoseTrack::rest() {
  earlier_ = latest_;
  moving_ = false;
}

Pose PoseTrack::pose() const {
  const auto place = [&](std::size_t channel) { return from_steps(latest_[channel], position_bits_); };
  const auto turn = [&](std::size_t channel) { return from_steps(latest_[channel], rotation_bits_); };
  return {.position = {place(0), place(1), place(2)},
          .rotation = normalized(Quaternion{turn(3), turn(4), turn(5), turn(6)})};
}

PoseTrack::Steps PoseTrack::quantise(const Pose& pose) const {
  const auto place = [&](Fixed value) { return to_steps(value, position_bits_); };
  const auto turn = [&](Fixed value) { return to_steps(std::clamp<Fixed>(value, -1, 1), rotation_bits_); };
  const auto& [position, rotation] = pose;
  return {place(position.x), place(position.y), place(position.z), turn(rotation.x),
          turn(rotation.y),  turn(rotation.z),  turn(rotation.w)};
}

// Steady motion carries on: along a line for the position, and along a great circle for the rotation, where the next
// quaternion is 2 (a . b) a - b. On the unit sphere 2 (a . b) = 2 - |a - b|^2, a form that rounding barely disturbs.
PoseTrack::Steps PoseTrack::predict() const {
  std::int64_t chord_squared = 0;
  for (std::size_t channel = position_channels; channel < latest_.size(); ++channel) {
    chord_squared += (latest_[channel] - earlier_[channel]) * (latest_[channel] - earlier_[channel]);
  }
  const auto scale_down = [&](std::int64_t value) {
    return (2 * value + (1 << rotation_bits_)) >> (rotation_bits_ + 1);
  };
  Steps predicted{};
  for (std::size_t channel = 0; channel < latest_.size(); ++channel) {
    const std::int64_t bend =
        channel < position_channels ? 0 : scale_down(scale_down(chord_squared) * latest_[channel]);
    predicted[channel] = 2 * latest_[channel] - earlier_[channel] - bend;
  }
  return predicted;
}

PoseTrack::Steps PoseTrack::read_steps(ByteReader& reader, Steps base) const {
  for (std::size_t channel = 0; channel < base.size(); ++channel) {
    const std::int64_t limit = std::int64_t{1} << (channel < position_channels ? position_bits_ + 31 : rotation_bits_);
    const std::int64_t change = reader.signed_number();
    if (change < -limit - base[channel] || change > limit - base[channel]) {
      throw Malformed("a pose is out of range");
    }
    base[channel] += change;
  }
  return base;
}

void PoseTrack::move_to(const Steps& steps) {
  earlier_ = latest_;
  latest_ = steps;
  moving_ = true;
}

}  // namespace pawl::replay
