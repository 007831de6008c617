#pragma once

#include <vector>

#include "motion/effects.hpp"
#include "motion/look_store.hpp"
#include "motion/players.hpp"
#include "motion/pose_track.hpp"
#include "motion/sections.hpp"
#include "motion/surroundings.hpp"

namespace pawl::replay {

/// The counterpart of MotionEncoder. Throws Malformed, after which the frame is still safe to draw.
class MotionDecoder {
 public:
  /// Starts an interval of `store`, which must outlive it. The tick rate is in the header, not in the frames.
  explicit MotionDecoder(LookReader& store, std::uint32_t tick_rate = Frame{}.tick_rate)
      : store_(&store), frame_{.tick_rate = tick_rate} {
    store.start_interval();
  }

  /// Takes the next chunk's payload.
  void load(Bytes payload);
  /// Decodes its next frame, and gives it this tick.
  void advance(TickNumber tick);

  [[nodiscard]] const Frame& frame() const { return frame_; }
  [[nodiscard]] std::span<const StoredMarker> markers() const { return markers_; }

 private:
  void read_looks();
  void change_items();
  Item read_item(ByteReader& record, ItemId last) const;
  const Look& read_look_number(ByteReader& reader) const;
  void change_looks();
  void read_poses();
  void read_text();

  LookReader* store_;
  Frame frame_;
  std::vector<StoredMarker> markers_;
  /// One for each item.
  std::vector<PoseTrack> tracks_;
  ResidualReader poses_;
  Surroundings surroundings_;
  EffectTrack effects_;
  Bytes payload_;
  Sections<ByteReader> sections_;
  std::vector<Look> looks_;
};

}  // namespace pawl::replay
