#include "pawl/replay/edit.hpp"

#include <map>
#include <utility>

#include "pawl/replay/playback.hpp"
#include "reading/frame_source.hpp"
#include "reading/keyframes.hpp"
#include "reading/note_reader.hpp"
#include "reading/track_reader.hpp"
#include "writing/track_writer.hpp"

namespace pawl {

using namespace replay;

namespace {

/// Copies ticks, hashes, keyframes and notes as they are, and takes the frames from wherever it is told to.
class Copier {
 public:
  /// With no frames the copy is stripped.
  Copier(const Recording& source, const std::filesystem::path& path, std::unique_ptr<FrameSource> frames)
      : file_(RecordingFile::of(source)),
        path_(path),
        frames_(std::move(frames)),
        writer_(path, OutputFile::Earlier::refused, header_of(file_.info(), !frames_)) {}

  void copy(SavedState first, TickNumber last, bool complete, const TickListener& progress) {
    try {
      start(std::move(first));
      while (tick_ < last && file_.skip_gap(tick_ + 1) <= last) {
        step();
        if (progress) {
          progress(tick_);
        }
      }
      writing([&] { complete ? writer_.finish() : writer_.flush(); });
    } catch (...) {
      writer_.discard();
      throw;
    }
  }

 private:
  static RecordingInfo header_of(RecordingInfo info, bool stripped) {
    info.format_version = format_version;
    info.stripped = stripped;
    return info;
  }

  template <class Work>
  void writing(const Work& work) {
    try {
      work();
    } catch (const InputError& error) {
      throw InputError(path_.string() + ": cannot write: " + error.what());
    }
  }

  void start(SavedState first) {
    tick_ = first.tick;
    const Chunk keyframe = file_.keyframe_before(tick_);
    read_after(keyframe);
    for (TickNumber skipped = keyframe.ticks.first; skipped < tick_; ++skipped) {
      ticks_.next();
      hashes_.next();
    }
    if (frames_) {
      frames_->seek(tick_);
    }
    carry_scores();
    copy_notes();
    writing([&] {
      writer_.add_keyframe(std::move(first), sight());
      writer_.flush();
    });
  }

  void step() {
    const TickNumber before = std::exchange(tick_, file_.skip_gap(tick_ + 1));
    if (frames_) {
      frames_->step();
    }
    if (file_.restarts_at(tick_)) {
      writing([&] { writer_.supersede(before + 1); });
      copy_notes();
      copy_keyframe(file_.keyframe_before(tick_));
      return;
    }
    const Tick tick = ticks_.next();
    const Hash hash = hashes_.next();
    copy_notes();
    writing([&] {
      writer_.add_step(tick, hash, sight());
      if (writer_.flush_due()) {
        writer_.flush();
      }
    });
    if (next_keyframe_ && next_keyframe_->ticks.first == tick_) {
      copy_keyframe(*next_keyframe_);
    }
  }

  void copy_keyframe(Chunk keyframe) {
    SavedState state = read_keyframe(file_, keyframe);
    writing([&] { writer_.add_keyframe(std::move(state), sight()); });
    read_after(keyframe);
  }

  void read_after(const Chunk& keyframe) {
    ticks_.start_after(keyframe);
    hashes_.start_after(keyframe);
    next_keyframe_ = tick_ < file_.info().last_tick ? file_.keyframe_after(file_.skip_gap(tick_ + 1)) : std::nullopt;
  }

  /// Of the notes before the first state, only the scores of those who are still there matter.
  void carry_scores() {
    std::map<Seat, Note> scores;
    for (; note_ && note_->tick < tick_; note_ = notes_.next()) {
      if (note_->kind == Note::Kind::joined || note_->kind == Note::Kind::score) {
        scores[note_->seat] = {Note::Kind::score, tick_, note_->name, "", note_->seat, note_->score};
      } else if (note_->kind == Note::Kind::left) {
        scores.erase(note_->seat);
      } else if (note_->kind == Note::Kind::restart) {
        scores.clear();
      }
    }
    for (const auto& [seat, score] : scores) {
      writer_.add_note(score);
    }
  }

  void copy_notes() {
    for (; note_ && note_->tick <= tick_; note_ = notes_.next()) {
      writer_.add_note(*note_);
    }
  }

  [[nodiscard]] Sight sight() const { return frames_ ? Sight{&frames_->frame(), frames_->markers()} : Sight{}; }

  const RecordingFile& file_;
  std::filesystem::path path_;
  std::unique_ptr<FrameSource> frames_;
  TrackWriter writer_;
  TickNumber tick_ = 0;
  TrackReader<ChunkKind::ticks, read_tick> ticks_{file_};
  TrackReader<ChunkKind::hashes, read_hash> hashes_{file_};
  std::optional<Chunk> next_keyframe_;
  NoteReader notes_{file_};
  /// The first that has not been copied.
  std::optional<Note> note_ = notes_.next();
};

// A copy of a file that was cut short is no more complete than that.
void copy_all(const Recording& source, const std::filesystem::path& path, std::unique_ptr<FrameSource> frames,
              const TickListener& progress) {
  const RecordingFile& file = RecordingFile::of(source);
  const RecordingInfo& info = file.info();
  file.require_no_damage();
  Copier(source, path, std::move(frames))
      .copy(read_keyframe(file, file.keyframe_before(info.first_tick)), info.last_tick, info.complete, progress);
}

}  // namespace

void strip_motion(const Recording& source, const std::filesystem::path& path, const TickListener& progress) {
  copy_all(source, path, nullptr, progress);
}

void rebuild_motion(const Recording& source, const std::filesystem::path& path, const Game& game,
                    const Execution& execution, const TickListener& progress) {
  copy_all(source, path, simulated_frames(source, game, execution), progress);
}

void clip(const Recording& source, const std::filesystem::path& path, TickNumber from, TickNumber to, const Game& game,
          const Execution& execution, const TickListener& progress) {
  const RecordingFile& file = RecordingFile::of(source);
  file.require_tick(from);
  file.require_tick(to);
  if (file.skip_gap(from) > to) {
    throw InputError(file.name() + ": it has no state from tick " + std::to_string(from) + " to tick " +
                     std::to_string(to));
  }
  SavedState first;
  if (source.incompatibility(game.identity())) {
    first = read_keyframe(file, file.keyframe_before(file.skip_gap(from)));
  } else {
    const Simulation state = take_over(source, from, game, execution);
    first = {state.tick(), state.hash(), state.save()};
  }
  Copier(source, path, file.info().stripped ? nullptr : stored_frames(source))
      .copy(std::move(first), to, true, progress);
}

}  // namespace pawl
