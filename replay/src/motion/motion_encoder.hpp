#pragma once

#include <cstddef>
#include <map>
#include <vector>

#include "motion/effects.hpp"
#include "motion/look_store.hpp"
#include "motion/players.hpp"
#include "motion/pose_track.hpp"
#include "motion/sections.hpp"
#include "motion/surroundings.hpp"

namespace pawl::replay {

/// Stores each frame as its difference from the one before. The first differs from an empty frame, so it is whole.
class MotionEncoder {
 public:
  /// Starts an interval of `store`, which must outlive it.
  explicit MotionEncoder(LookWriter& store) : store_(&store) { store.start_interval(); }

  /// Throws InputError for a frame that is beyond the format's limits.
  void add(const Frame& frame, std::span<const StoredMarker> markers = {});

  [[nodiscard]] std::size_t pending_bytes() const;
  /// About how many of them will end the payload, and do not compress.
  [[nodiscard]] std::size_t dense_bytes() const { return poses_.pending_bytes(); }
  /// The payload for the frames added since the last call.
  Bytes take();

 private:
  [[nodiscard]] bool can_become(std::size_t place, const Item& item);
  void change_items(const std::vector<Item>& items, const std::vector<Player>& players);
  PoseTrack write_item(ByteWriter& writer, const Item& item, std::optional<ItemId> carrier, ItemId last);
  void change_looks(const std::vector<Item>& items);
  std::size_t number_of(const Look& look);
  void write_poses(const std::vector<Item>& items);
  void write_text(const std::vector<std::string>& text);

  LookWriter* store_;
  /// What a decoder holds by now. Poses are in `tracks_`, which has one entry for each item.
  Frame known_;
  std::vector<PoseTrack> tracks_;
  ResidualWriter poses_;
  PlayerTrack players_;
  Surroundings surroundings_;
  EffectTrack effects_;
  /// The looks that the pending chunk has defined.
  std::map<std::string, std::size_t> looks_;
  Sections<ByteWriter> sections_;
};

}  // namespace pawl::replay
