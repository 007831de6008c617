// One item's pose from frame to frame. All arithmetic is spelt out in plain integers, because it is part of the format.
#pragma once

#include <array>
#include <cstdint>

#include "format/bytes.hpp"
#include "pawl/sim/frame.hpp"

namespace pawl::replay {

class PoseTrack {
 public:
  PoseTrack() = default;
  /// At rest in the item's pose, with a precision to suit its shape's bounds.
  PoseTrack(const Item& item, const Bounds& bounds);

  [[nodiscard]] bool is_as_fine_as(const PoseTrack& other) const;

  /// The precision and the pose.
  void write_start(ByteWriter& writer) const;
  static PoseTrack read_start(ByteReader& reader);

  /// Writes how the pose differs from the prediction. If it has not changed, writes nothing and rests.
  void write_move(ByteWriter& writer, const Pose& pose);
  void read_move(ByteReader& reader);
  void rest();

  /// Whether the last frame changed the pose.
  [[nodiscard]] bool moving() const { return moving_; }
  [[nodiscard]] Pose pose() const;

 private:
  /// Position, then rotation, in steps of 2^-bits.
  using Steps = std::array<std::int64_t, 7>;

  [[nodiscard]] Steps quantise(const Pose& pose) const;
  [[nodiscard]] Steps predict() const;
  [[nodiscard]] Steps read_steps(ByteReader& reader, Steps base) const;
  void move_to(const Steps& steps);

  Steps latest_{};
  Steps earlier_{};
  int position_bits_ = 0;
  int rotation_bits_ = 0;
  bool moving_ = false;
};

}  // namespace pawl::replay
