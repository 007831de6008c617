#pragma once

#include <vector>

#include "motion/pose_track.hpp"
#include "motion/sections.hpp"
#include "motion/shape_store.hpp"

namespace pawl::replay {

/// The counterpart of MotionEncoder. Throws Malformed, after which the frame is still safe to draw.
class MotionDecoder {
 public:
  /// Starts an interval of `shapes`, which must outlive it.
  explicit MotionDecoder(ShapeReader& shapes) : shapes_(&shapes) { shapes.start_interval(); }

  /// Takes the next chunk's payload.
  void load(Bytes payload);
  /// Decodes its next frame, and gives it this tick.
  void advance(TickNumber tick);

  [[nodiscard]] const Frame& frame() const { return frame_; }

 private:
  void read_looks();
  void change_items();
  Item read_item(ByteReader& record) const;
  void read_poses();
  void read_players();
  void read_text();

  ShapeReader* shapes_;
  Frame frame_;
  /// One for each item.
  std::vector<PoseTrack> tracks_;
  Bytes payload_;
  Sections<ByteReader> sections_;
  std::vector<Look> looks_;
};

}  // namespace pawl::replay
