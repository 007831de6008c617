// One item's pose from frame to frame. All arithmetic is spelt out in plain integers, because it is part of the format.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>

#include "format/bytes.hpp"
#include "motion/residuals.hpp"
#include "pawl/sim/frame.hpp"

namespace pawl::replay {

class PoseTrack {
 public:
  PoseTrack() = default;
  /// At rest in the item's pose, with a precision to suit its shape's bounds. With a carrier, all poses that it is
  /// given are in the carrier's frame.
  PoseTrack(const Item& item, const Bounds& bounds, std::optional<ItemId> carrier = {});

  [[nodiscard]] bool is_as_fine_as(const PoseTrack& other) const;

  /// The precision, the pose and the carrier.
  void write_start(ByteWriter& writer) const;
  static PoseTrack read_start(ByteReader& reader);

  /// Writes how the pose differs from the prediction. If it has not changed, writes nothing and rests.
  void write_move(ResidualWriter& writer, const Pose& pose);
  void read_move(ResidualReader& reader);
  void rest();

  /// Whether the last frame changed the pose.
  [[nodiscard]] bool moving() const { return moving_; }
  [[nodiscard]] std::optional<ItemId> carrier() const { return carrier_; }
  /// Call it in each frame, once the carrier has moved. There is one track for each item.
  void follow_carrier(std::span<const Item> items, std::span<const PoseTrack> tracks);
  /// In the world.
  [[nodiscard]] Pose pose() const;

 private:
  /// Position, then rotation, in steps of 2^-bits.
  using Steps = std::array<std::int64_t, 7>;

  [[nodiscard]] Steps quantise(const Pose& pose) const;
  [[nodiscard]] Steps predict() const;
  /// The rotation's largest component, which follows from the other three.
  [[nodiscard]] std::size_t dependent_channel() const;
  [[nodiscard]] std::int64_t complete_rotation(const Steps& steps, std::size_t channel) const;
  /// Passes each channel's context and prediction to `code`, which returns its value, and moves there.
  template <class Code>
  void code_move(const Code& code);
  [[nodiscard]] std::int64_t checked_sum(std::size_t channel, std::int64_t base, std::int64_t change) const;

  Steps latest_{};
  Steps earlier_{};
  /// For each channel, the classes of its last two residuals.
  std::array<std::array<std::int8_t, 2>, 7> residuals_{};
  std::optional<ItemId> carrier_;
  Pose carrier_pose_;
  int position_bits_ = 0;
  int rotation_bits_ = 0;
  bool moving_ = false;
};

}  // namespace pawl::replay
