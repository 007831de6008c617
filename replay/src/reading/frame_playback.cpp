#include "pawl/replay/playback.hpp"
#include "reading/frame_source.hpp"

namespace pawl {

using namespace replay;

struct FramePlayback::Parts {
  std::unique_ptr<FrameSource> source;
};

FramePlayback::FramePlayback(const Recording& recording)
    : parts_(std::make_unique<Parts>(Parts{stored_frames(recording)})) {}

FramePlayback::FramePlayback(const Recording& recording, const Game& game, const Execution& execution)
    : parts_(std::make_unique<Parts>(Parts{recording.info().stripped ? simulated_frames(recording, game, execution)
                                                                     : stored_frames(recording)})) {}

FramePlayback::FramePlayback(FramePlayback&& other) noexcept = default;
FramePlayback& FramePlayback::operator=(FramePlayback&& other) noexcept = default;
FramePlayback::~FramePlayback() = default;

const Frame& FramePlayback::frame() const { return parts_->source->frame(); }

std::vector<Marker> FramePlayback::markers() const { return restore_markers(parts_->source->markers(), frame()); }

bool FramePlayback::step() { return parts_->source->step(); }

void FramePlayback::seek(TickNumber tick) { parts_->source->seek(tick); }

}  // namespace pawl
