// A frame's effects. Each is placed by its source item, and stored as its difference from the like of it in the frame
// before, so that a body that keeps sliding costs next to nothing.
#pragma once

#include <array>
#include <map>
#include <span>
#include <utility>

#include "format/bytes.hpp"
#include "motion/pose_track.hpp"
#include "pawl/sim/frame.hpp"

namespace pawl::replay {

/// The frame's items in order of id, and the pose that a reader has for each.
struct ItemPlaces {
  std::span<const Item> items;
  std::span<const PoseTrack> tracks;
};

class EffectTrack {
 public:
  /// Position and size, then direction, the spot's point and the spot's normal.
  using Steps = std::array<std::uint64_t, 13>;

  void write(ByteWriter& writer, const std::vector<Effect>& effects, const ItemPlaces& places);
  /// Leaves out the kinds of later builds. Throws Malformed.
  std::vector<Effect> read(ByteReader& reader, const ItemPlaces& places);

 private:
  /// By the number that holds kind and traits, and by source.
  using Memory = std::map<std::pair<std::uint64_t, ItemId>, Steps>;

  [[nodiscard]] Steps predict(const Memory::key_type& key) const;

  Memory last_frame_;
};

}  // namespace pawl::replay
