#pragma once

#include <algorithm>

#include "format/chunk.hpp"

namespace pawl::replay {

/// The last state that every track reaches, in the chunks so far.
class Reach {
 public:
  explicit Reach(bool stripped) : stripped_(stripped) {}

  void add(const Chunk& chunk) {
    if (chunk.kind == ChunkKind::ticks) {
      ticks_ = chunk.ticks.last();
    } else if (chunk.kind == ChunkKind::hashes) {
      hashes_ = chunk.ticks.last();
    } else if (chunk.kind == ChunkKind::motion) {
      frames_ = chunk.ticks.last();
    } else if (chunk.kind == (stripped_ ? ChunkKind::keyframe : ChunkKind::whole_frame)) {
      set(chunk.ticks.first);
    }
  }

  void set(TickNumber tick) {
    ticks_ = hashes_ = frames_ = tick;
    started_ = true;
  }

  [[nodiscard]] bool started() const { return started_; }
  [[nodiscard]] TickNumber last() const { return std::min({ticks_, hashes_, stripped_ ? ticks_ : frames_}); }

 private:
  bool stripped_;
  bool started_ = false;
  TickNumber ticks_ = 0;
  TickNumber hashes_ = 0;
  TickNumber frames_ = 0;
};

}  // namespace pawl::replay
