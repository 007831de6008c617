#include "pawl/replay/recorder.hpp"

#include <algorithm>
#include <ctime>
#include <string>

#include "format/chunk.hpp"
#include "format/payloads.hpp"
#include "format/seek_index.hpp"
#include "motion/motion_encoder.hpp"
#include "writing/output_file.hpp"

namespace pawl {

using namespace replay;

namespace {

/// A seek re-simulates at most this many ticks.
constexpr TickNumber keyframe_interval = 600;
/// A very large world is written more often than once a second.
constexpr std::size_t max_pending_bytes = std::size_t{8} << 20;
/// Keyframes that are stored in less than this all stand alone, so that damage to one spares the others.
constexpr std::uint64_t least_base_bytes = 64 << 10;
/// A new base is written once the differences from the old one add up to this many times its size. That adds at most
/// half to their cost, and follows a level that changes.
constexpr std::uint64_t differences_per_base = 2;

template <class Work>
void naming_file(const std::filesystem::path& path, const Work& work) {
  try {
    work();
  } catch (const InputError& error) {
    throw InputError(path.string() + ": cannot record: " + error.what());
  }
}

}  // namespace

class Recorder::Parts {
 public:
  Parts(const std::filesystem::path& path, const Simulation& first)
      : path_(path), tick_rate_(first.world().definition().tick_rate), pending_{.first = first.tick()} {
    run_or_close([&] {
      unwritten_.raw(signature);
      add_header(first);
      first.present(frame_);
      add_keyframe(first);
      const Bytes bytes = unwritten_.take();
      file_.emplace(path, bytes);
      written_bytes_ = bytes.size();
    });
  }
  Parts(const Parts&) = delete;
  Parts& operator=(const Parts&) = delete;

  ~Parts() {
    try {
      run_or_close([&] {
        add_pending();
        write();
      });
    } catch (...) {  // NOLINT(bugprone-empty-catch): nobody is left to tell, and the file reads as cut short.
    }
  }

  void record(const Tick& tick, const Simulation& result) {
    run_or_close([&] {
      add_step(tick, result);
      const bool keyframe_due = result.tick() - keyframe_tick_ >= keyframe_interval;
      const std::size_t pending_bytes = motion_.pending_bytes() + ticks_.bytes().size() + unwritten_.bytes().size();
      if (keyframe_due || pending_.count >= tick_rate_ || pending_bytes > max_pending_bytes) {
        add_pending();
        if (keyframe_due) {
          add_keyframe(result);
        }
        write();
      }
    });
  }

  void restart(const Simulation& state, std::string_view reason, std::optional<TickNumber> first_wrong) {
    run_or_close([&] {
      add_pending();
      write();
      if (index_.resumptions().size() == SeekIndex::capacity) {
        throw InputError("a recording has at most " + std::to_string(SeekIndex::capacity) + " restarts");
      }
      const TickNumber superseded = std::min({pending_.last() + 1, state.tick(), first_wrong.value_or(state.tick())});
      ByteWriter payload;
      payload.text(reason);
      add_chunk(ChunkKind::restart, {.first = superseded}, payload.bytes());
      index_.supersede(superseded);
      pending_ = {.first = state.tick()};
      state.present(frame_);
      add_keyframe(state);
      write();
    });
  }

  void finish() {
    run_or_close([&] {
      add_pending();
      ByteWriter end_mark;
      end_mark.word(offset(), 8);
      add_chunk(ChunkKind::index, pending_, index_.encode());
      add_chunk(ChunkKind::end, pending_, end_mark.bytes());
      write();
      file_->close();
    });
    open_ = false;
  }

  [[nodiscard]] const std::optional<std::filesystem::path>& set_aside() const { return file_->set_aside(); }

 private:
  /// The last whole keyframe, if it is large.
  struct Base {
    std::uint64_t offset = 0;
    Bytes snapshot{};
    /// How many more bytes of keyframes may build on it.
    std::uint64_t allowance = 0;
  };

  /// Work that fails may leave half a step pending, so nothing is written after it.
  template <class Work>
  void run_or_close(const Work& work) {
    if (open_) {
      open_ = false;
      naming_file(path_, work);
      open_ = true;
    }
  }

  void add_header(const Simulation& first) {
    add_chunk(ChunkKind::header, pending_,
              encode_header({.format_version = format_version,
                             .physics_revision = physics_revision,
                             .game = first.game().identity(),
                             .tick_rate = tick_rate_,
                             .date = std::time(nullptr),
                             .program_version = std::string(program_version())}));
  }

  /// `frame_` must show this state.
  void add_keyframe(const Simulation& state) {
    keyframe_tick_ = state.tick();
    index_.add({.tick = state.tick(), .offset = offset()});
    add_snapshot(state.hash(), state.save());
    motion_ = MotionEncoder(store_);
    motion_.add(frame_);
    add_chunk(ChunkKind::whole_frame, pending_, motion_.take());
  }

  void add_snapshot(Hash hash, Bytes snapshot) {
    const std::uint64_t start = offset();
    if (base_.allowance > 0) {
      const Bytes difference = compress_against(base_.snapshot, snapshot);
      add_chunk(ChunkKind::keyframe, pending_, encode_keyframe({hash, base_.offset, difference}));
      base_.allowance -= std::min(base_.allowance, offset() - start);
      return;
    }
    add_chunk(ChunkKind::keyframe, pending_, encode_keyframe({.hash = hash, .snapshot = snapshot}));
    const std::uint64_t bytes = offset() - start;
    base_ = bytes < least_base_bytes ? Base{} : Base{start, std::move(snapshot), differences_per_base * bytes};
  }

  std::uint64_t add_stored(ChunkKind kind, ByteView packed) {
    const std::uint64_t start = offset();
    add_chunk(kind, {.first = pending_.first}, packed);
    return start;
  }

  void add_step(const Tick& tick, const Simulation& result) {
    if (result.tick() != pending_.last() + 1) {
      add_pending();
      write();
      throw InputError("tick " + std::to_string(result.tick()) + " does not follow tick " +
                       std::to_string(pending_.last()));
    }
    write_tick(ticks_, tick);
    write_hash(hashes_, result.hash());
    result.present(frame_);
    motion_.add(frame_);
    ++pending_.count;
  }

  void add_pending() {
    if (pending_.count > 0) {
      add_chunk(ChunkKind::ticks, pending_, ticks_.take());
      add_chunk(ChunkKind::hashes, pending_, hashes_.take());
      add_chunk(ChunkKind::motion, pending_, motion_.take());
      pending_ = {.first = pending_.last()};
    }
  }

  void add_chunk(ChunkKind kind, TickRange ticks, ByteView payload) {
    unwritten_.raw(encode_chunk(offset(), kind, ticks, payload));
  }

  void write() {
    written_bytes_ = offset();
    file_->append(unwritten_.take());
  }

  [[nodiscard]] std::uint64_t offset() const { return written_bytes_ + unwritten_.bytes().size(); }

  std::filesystem::path path_;
  std::optional<OutputFile> file_;
  bool open_ = true;
  std::uint64_t written_bytes_ = 0;
  ByteWriter unwritten_;
  SeekIndex index_;
  TickNumber keyframe_tick_ = 0;
  Base base_;
  LookWriter store_{[this](ChunkKind kind, ByteView packed) { return add_stored(kind, packed); }};
  std::uint32_t tick_rate_;

  /// The steps that are not in a chunk yet.
  TickRange pending_;
  ByteWriter ticks_;
  ByteWriter hashes_;
  MotionEncoder motion_{store_};
  Frame frame_;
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

void Recorder::restart(const Simulation& state, std::string_view reason, std::optional<TickNumber> first_wrong) {
  parts_->restart(state, reason, first_wrong);
}

void Recorder::finish() { parts_->finish(); }

const std::optional<std::filesystem::path>& Recorder::set_aside() const { return parts_->set_aside(); }

}  // namespace pawl
