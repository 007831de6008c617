#include "motion/pose_track.hpp"

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdlib>
#include <utility>

#include "motion/carriers.hpp"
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

/// From -5 to 5: 0, 1, 2, 3 or 4, 5 to 15, and more, with the sign.
std::int8_t class_of(std::int64_t residual) {
  const std::int64_t size = std::abs(residual);
  const std::int64_t level = size < 3 ? size : 3 + (size > 4 ? 1 : 0) + (size > 15 ? 1 : 0);
  return static_cast<std::int8_t>(residual < 0 ? -level : level);
}

/// To the nearest whole number.
std::int64_t whole_root(std::uint64_t square) {
  std::uint64_t root = 0;
  for (std::uint64_t bit = std::uint64_t{1} << (64 - std::countl_zero(square)) / 2; bit != 0; bit >>= 1) {
    root += (root + bit) * (root + bit) <= square ? bit : 0;
  }
  return static_cast<std::int64_t>(root + (square - root * root > root ? 1 : 0));
}

}  // namespace

PoseTrack::PoseTrack(const Item& item, const Bounds& bounds, std::optional<ItemId> carrier)
    : carrier_(carrier), position_bits_(max_bits), rotation_bits_(max_bits) {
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
  writer.number(carrier_ ? static_cast<std::uint64_t>(*carrier_) + 1 : 0);
}

PoseTrack PoseTrack::read_start(ByteReader& reader) {
  PoseTrack track;
  track.position_bits_ = reader.number_up_to(max_bits);
  track.rotation_bits_ = reader.number_up_to(max_bits);
  for (std::size_t channel = 0; channel < track.latest_.size(); ++channel) {
    track.latest_[channel] = track.checked_sum(channel, 0, reader.signed_number());
  }
  track.earlier_ = track.latest_;
  if (const std::uint64_t carrier = reader.number(); carrier != 0) {
    track.carrier_ = ItemId{carrier - 1};
  }
  return track;
}

template <class Code>
void PoseTrack::code_move(const Code& code) {
  Steps steps = predict();
  const auto code_channel = [&](std::size_t channel, int group) {
    auto& [last, before] = residuals_[channel];
    const int context = (group * 11 + last + 5) * 7 + std::clamp<int>(before, -3, 3) + 3;
    const std::int64_t value = code(channel, static_cast<std::size_t>(context), steps[channel]);
    before = std::exchange(last, class_of(value - steps[channel]));
    steps[channel] = value;
  };
  const std::size_t dependent = dependent_channel();
  for (std::size_t channel = 0; channel < steps.size(); ++channel) {
    if (channel != dependent) {
      code_channel(channel, channel < position_channels ? static_cast<int>(channel % 2) : 2);
    }
  }
  steps[dependent] = complete_rotation(steps, dependent);
  code_channel(dependent, 3);
  earlier_ = std::exchange(latest_, steps);
  moving_ = true;
}

void PoseTrack::write_move(ResidualWriter& writer, const Pose& pose) {
  const Steps rounded = quantise(pose);
  // A step in the largest component mostly changes the quaternion's length, so it is not worth storing, except
  // for scenery.
  Steps steps = rounded;
  const std::size_t dependent = dependent_channel();
  if (const std::int64_t completed = complete_rotation(steps, dependent);
      std::abs(completed - steps[dependent]) == 1 && rotation_bits_ < max_bits) {
    steps[dependent] = completed;
  }
  if (rounded == latest_ || steps == latest_) {
    rest();
    return;
  }
  code_move([&](std::size_t channel, std::size_t context, std::int64_t predicted) {
    writer.write(context, steps[channel] - predicted);
    return steps[channel];
  });
}

void PoseTrack::read_move(ResidualReader& reader) {
  code_move([&](std::size_t channel, std::size_t context, std::int64_t predicted) {
    return checked_sum(channel, predicted, reader.read(context));
  });
}

void PoseTrack::rest() {
  earlier_ = latest_;
  residuals_ = {};
  moving_ = false;
}

Pose PoseTrack::pose() const {
  const auto place = [&](std::size_t channel) { return from_steps(latest_[channel], position_bits_); };
  const auto turn = [&](std::size_t channel) { return from_steps(latest_[channel], rotation_bits_); };
  const Pose own{{place(0), place(1), place(2)}, normalized(Quaternion{turn(3), turn(4), turn(5), turn(6)})};
  return carrier_ ? Pose{transform(carrier_pose_, own.position), carrier_pose_.rotation * own.rotation} : own;
}

void PoseTrack::follow_carrier(std::span<const Item> items, std::span<const PoseTrack> tracks) {
  if (carrier_) {
    const std::size_t place = place_of(*carrier_, items);
    carrier_pose_ = place < tracks.size() ? tracks[place].pose() : Pose{};
  }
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

std::size_t PoseTrack::dependent_channel() const {
  std::size_t largest = position_channels;
  for (std::size_t channel = largest + 1; channel < latest_.size(); ++channel) {
    largest = std::abs(latest_[channel]) > std::abs(latest_[largest]) ? channel : largest;
  }
  return largest;
}

std::int64_t PoseTrack::complete_rotation(const Steps& steps, std::size_t channel) const {
  std::int64_t square = std::int64_t{1} << (2 * rotation_bits_);
  for (std::size_t other = position_channels; other < steps.size(); ++other) {
    square -= other == channel ? 0 : steps[other] * steps[other];
  }
  const std::int64_t size = whole_root(static_cast<std::uint64_t>(std::max<std::int64_t>(square, 0)));
  return latest_[channel] < 0 ? -size : size;
}

std::int64_t PoseTrack::checked_sum(std::size_t channel, std::int64_t base, std::int64_t change) const {
  const std::int64_t limit = std::int64_t{1} << (channel < position_channels ? position_bits_ + 31 : rotation_bits_);
  if (change < -limit - base || change > limit - base) {
    throw Malformed("a pose is out of range");
  }
  return base + change;
}

}  // namespace pawl::replay
