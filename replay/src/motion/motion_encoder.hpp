#pragma once

#include <cstddef>
#include <map>
#include <vector>

#include "motion/pose_track.hpp"
#include "motion/sections.hpp"
#include "motion/shape_store.hpp"

namespace pawl::replay {

/// Stores each frame as its difference from the one before. The first differs from an empty frame, so it is whole.
class MotionEncoder {
 public:
  /// Starts an interval of `shapes`, which must outlive it.
  explicit MotionEncoder(ShapeWriter& shapes) : shapes_(&shapes) { shapes.start_interval(); }

  /// Throws InputError for a frame that is beyond the format's limits.
  void add(const Frame& frame);

  [[nodiscard]] std::size_t pending_bytes() const;
  /// The payload for the frames added since the last call.
  Bytes take();

 private:
  [[nodiscard]] bool has_same_items(const std::vector<Item>& items) const;
  void adopt_shapes(const std::vector<Item>& items);
  void change_items(const std::vector<Item>& items);
  PoseTrack write_item(ByteWriter& writer, const Item& item);
  std::size_t number_of(const Look& look, std::uint64_t shape_offset);
  void write_poses(const std::vector<Item>& items);
  void write_players(const std::vector<Player>& players);
  void write_text(const std::vector<std::string>& text);

  ShapeWriter* shapes_;
  /// What a decoder holds by now. Poses are in `tracks_`, which has one entry for each item.
  Frame known_;
  std::vector<PoseTrack> tracks_;
  /// The looks that the pending chunk has defined.
  std::map<std::string, std::size_t> looks_;
  Sections<ByteWriter> sections_;
};

}  // namespace pawl::replay
