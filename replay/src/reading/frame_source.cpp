#include "reading/frame_source.hpp"

#include "motion/motion_decoder.hpp"
#include "pawl/replay/playback.hpp"
#include "reading/recording_file.hpp"

namespace pawl::replay {
namespace {

class StoredFrames final : public FrameSource {
 public:
  explicit StoredFrames(const Recording& recording) : recording_(recording), file_(RecordingFile::of(recording)) {
    seek(file_.info().first_tick);
  }

  [[nodiscard]] const Frame& frame() const override { return decoder_.frame(); }
  [[nodiscard]] std::span<const StoredMarker> markers() const override { return decoder_.markers(); }

  bool step() override {
    if (frame().tick >= file_.info().last_tick) {
      file_.require_no_damage();
      return false;
    }
    if (in_step_ && !file_.restarts_at(file_.skip_gap(frame().tick + 1))) {
      advance();
    } else {
      seek(frame().tick + 1);
    }
    return true;
  }

  void seek(TickNumber tick) override {
    file_.require_tick(tick);
    tick = file_.skip_gap(tick);
    const std::optional<Chunk> whole = file_.latest(ChunkKind::whole_frame, tick);
    if (!whole) {
      throw InputError(file_.name() + ": the recording has no frame for tick " + std::to_string(tick));
    }
    if (!in_step_ || frame().tick > tick || frame().tick < whole->ticks.first) {
      start_from(*whole);
    }
    while (frame().tick < tick) {
      advance();
    }
  }

 private:
  void start_from(const Chunk& whole) {
    decoder_ = file_.decoding(whole.offset, [&] {
      MotionDecoder fresh(store_, file_.info().tick_rate);
      fresh.load(file_.payload(whole));
      fresh.advance(whole.ticks.first);
      return fresh;
    });
    chunk_ = whole;
    in_step_ = true;
  }

  void advance() {
    if (frame().tick == chunk_.ticks.last()) {
      load_next_chunk();
    }
    in_step_ = false;
    file_.decoding(chunk_.offset, [&] { decoder_.advance(frame().tick + 1); });
    if (frame().tick == chunk_.ticks.last()) {
      adopt_whole_frame();
    }
    in_step_ = true;
  }

  // Later motion builds on it alone. It may be rounded differently, and a seek must give the same frame as a step.
  void adopt_whole_frame() {
    for (auto chunk = file_.following(chunk_);
         chunk && chunk->kind != ChunkKind::ticks && chunk->kind != ChunkKind::restart;
         chunk = file_.following(*chunk)) {
      if (chunk->kind == ChunkKind::whole_frame && chunk->ticks.first == frame().tick) {
        start_from(*chunk);
      }
    }
  }

  void load_next_chunk() {
    const Chunk motion = file_.continuation(ChunkKind::motion, chunk_.end(), frame().tick);
    in_step_ = false;
    file_.decoding(motion.offset, [&] { decoder_.load(file_.payload(motion)); });
    chunk_ = motion;
  }

  /// Keeps the file open.
  Recording recording_;
  const RecordingFile& file_;
  LookReader store_{[this](ChunkKind kind, std::uint64_t offset) { return file_.payload_at(kind, offset); }};
  MotionDecoder decoder_{store_};
  Chunk chunk_;
  /// False after an error: decoding then starts again from a whole frame.
  bool in_step_ = false;
};

class SimulatedFrames final : public FrameSource {
 public:
  SimulatedFrames(const Recording& recording, const Game& game, const Execution& execution)
      : playback_(recording, game, execution) {
    present();
  }

  [[nodiscard]] const Frame& frame() const override { return frame_; }
  [[nodiscard]] std::span<const StoredMarker> markers() const override { return markers_; }

  bool step() override {
    const bool stepped = playback_.step();
    present();
    return stepped;
  }

  void seek(TickNumber tick) override {
    playback_.seek(tick);
    present();
  }

 private:
  void present() {
    playback_.simulation().present(frame_);
    find_markers(playback_.simulation().world(), frame_, markers_);
  }

  Playback playback_;
  Frame frame_;
  std::vector<StoredMarker> markers_;
};

}  // namespace

std::unique_ptr<FrameSource> stored_frames(const Recording& recording) {
  if (recording.info().stripped) {
    throw InputError(RecordingFile::of(recording).name() + ": it was stripped, and has no motion track to show");
  }
  return std::make_unique<StoredFrames>(recording);
}

std::unique_ptr<FrameSource> simulated_frames(const Recording& recording, const Game& game,
                                              const Execution& execution) {
  if (const auto reason = recording.incompatibility(game.identity()); reason && recording.info().stripped) {
    throw InputError(*reason + "; and it was stripped, so it has no motion track to show instead");
  }
  return std::make_unique<SimulatedFrames>(recording, game, execution);
}

}  // namespace pawl::replay
