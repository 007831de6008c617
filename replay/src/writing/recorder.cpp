#include "pawl/replay/recorder.hpp"

#include <algorithm>
#include <ctime>
#include <string>

#include "writing/keyframe_pacer.hpp"
#include "writing/note_taker.hpp"
#include "writing/track_writer.hpp"

namespace pawl {

using namespace replay;

namespace {

template <class Work>
void naming_file(const std::filesystem::path& path, const Work& work) {
  try {
    work();
  } catch (const InputError& error) {
    throw InputError(path.string() + ": cannot record: " + error.what());
  }
}

RecordingInfo header_for(const Simulation& first) {
  return {.format_version = format_version,
          .physics_revision = physics_revision,
          .game = first.game().identity(),
          .tick_rate = first.world().definition().tick_rate,
          .date = std::time(nullptr),
          .program_version = std::string(program_version()),
          .first_tick = first.tick()};
}

}  // namespace

class Recorder::Parts {
 public:
  Parts(const std::filesystem::path& path, const Simulation& first)
      : path_(path), writer_(path, OutputFile::Earlier::set_aside, header_for(first)) {
    run_or_close([&] { start_from(first); });
  }
  Parts(const Parts&) = delete;
  Parts& operator=(const Parts&) = delete;

  ~Parts() {
    try {
      run_or_close([&] { flush(); });
    } catch (...) {  // NOLINT(bugprone-empty-catch): nobody is left to tell, and the file reads as cut short.
    }
  }

  void record(const Tick& tick, const Simulation& result) {
    run_or_close([&] {
      if (result.tick() != writer_.last_tick() + 1) {
        flush();
        throw InputError("tick " + std::to_string(result.tick()) + " does not follow tick " +
                         std::to_string(writer_.last_tick()));
      }
      look_at(result);
      notes_.step(tick, frame_);
      writer_.add_step(tick, result.hash(), {&frame_, markers_});
      if (pacer_.step(result.world(), frame_)) {
        flush();
        add_keyframe(result);
        flush();
      } else if (writer_.flush_due()) {
        flush();
      }
    });
  }

  void chat(std::string_view name, std::string_view text) {
    run_or_close([&] {
      writer_.add_note({Note::Kind::chat, writer_.last_tick(), std::string(name), std::string(text)});
      // No tick may come for long in a lobby.
      flush();
    });
  }

  void restart(const Simulation& state, std::string_view reason, std::optional<TickNumber> first_wrong) {
    run_or_close([&] {
      flush();
      writer_.supersede(std::min(state.tick(), first_wrong.value_or(state.tick())));
      writer_.add_note({.kind = Note::Kind::restart, .tick = state.tick(), .text = std::string(reason)});
      start_from(state);
    });
  }

  void finish() {
    run_or_close([&] {
      notes_.note_scores();
      writer_.finish();
    });
    open_ = false;
  }

  [[nodiscard]] const std::optional<std::filesystem::path>& set_aside() const { return writer_.set_aside(); }

 private:
  /// Work that fails may leave half a step pending, so nothing is written after it.
  template <class Work>
  void run_or_close(const Work& work) {
    if (open_) {
      open_ = false;
      naming_file(path_, work);
      open_ = true;
    }
  }

  void start_from(const Simulation& state) {
    look_at(state);
    notes_.start(state, frame_);
    add_keyframe(state);
    flush();
  }

  void look_at(const Simulation& state) {
    state.present(frame_);
    find_markers(state.world(), frame_, markers_);
  }

  /// Of the state that was last looked at.
  void add_keyframe(const Simulation& state) {
    Bytes snapshot = state.save();
    pacer_ = KeyframePacer(snapshot.size());
    writer_.add_keyframe({state.tick(), state.hash(), std::move(snapshot)}, {&frame_, markers_});
  }

  void flush() {
    notes_.note_scores();
    writer_.flush();
  }

  std::filesystem::path path_;
  bool open_ = true;
  TrackWriter writer_;
  NoteTaker notes_{writer_};
  KeyframePacer pacer_;
  Frame frame_;
  std::vector<StoredMarker> markers_;
};

Recorder::Recorder(const std::filesystem::path& path, const Simulation& first)
    : parts_(std::make_unique<Parts>(path, first)) {}
Recorder::Recorder(Recorder&& other) noexcept = default;
Recorder& Recorder::operator=(Recorder&& other) noexcept = default;
Recorder::~Recorder() = default;

void Recorder::check_path(const std::filesystem::path& path) {
  naming_file(path, [&] { OutputFile::check(path); });
}

void Recorder::record(const Tick& tick, const Simulation& result) { parts_->record(tick, result); }

void Recorder::chat(std::string_view name, std::string_view text) { parts_->chat(name, text); }

void Recorder::restart(const Simulation& state, std::string_view reason, std::optional<TickNumber> first_wrong) {
  parts_->restart(state, reason, first_wrong);
}

void Recorder::finish() { parts_->finish(); }

const std::optional<std::filesystem::path>& Recorder::set_aside() const { return parts_->set_aside(); }

}  // namespace pawl
