#pragma once

#include <memory>
#include <span>

#include "motion/markers.hpp"
#include "pawl/replay/recording.hpp"

namespace pawl::replay {

/// A recording's frames, one at a time. It steps and seeks as FramePlayback does.
class FrameSource {
 public:
  FrameSource() = default;
  FrameSource(const FrameSource&) = delete;
  FrameSource& operator=(const FrameSource&) = delete;
  virtual ~FrameSource() = default;

  [[nodiscard]] virtual const Frame& frame() const = 0;
  [[nodiscard]] virtual std::span<const StoredMarker> markers() const = 0;
  virtual bool step() = 0;
  virtual void seek(TickNumber tick) = 0;
};

// Each throws InputError if the frames cannot be had that way.
std::unique_ptr<FrameSource> stored_frames(const Recording& recording);
std::unique_ptr<FrameSource> simulated_frames(const Recording& recording, const Game& game, const Execution& execution);

}  // namespace pawl::replay
