#include "writing/track_writer.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "writing/tuning.hpp"

namespace pawl::replay {

TrackWriter::TrackWriter(std::filesystem::path path, OutputFile::Earlier earlier, const RecordingInfo& header)
    : path_(std::move(path)),
      earlier_(earlier),
      tick_rate_(header.tick_rate),
      stripped_(header.stripped),
      pending_{.first = header.first_tick} {
  unwritten_.raw(signature);
  add_chunk(ChunkKind::header, pending_, encode_header(header));
}

void TrackWriter::add_keyframe(SavedState state, const Sight& sight) {
  add_pending();
  pending_ = {.first = state.tick};
  index_.add({.tick = state.tick, .offset = offset()});
  add_snapshot(state.hash, std::move(state.snapshot));
  if (!stripped_) {
    motion_ = MotionEncoder(store_);
    motion_.add(*sight.frame, sight.markers);
    add_chunk(ChunkKind::whole_frame, pending_, motion_.take());
  }
}

void TrackWriter::add_snapshot(Hash hash, Bytes snapshot) {
  const std::uint64_t start = offset();
  if (base_.allowance > 0) {
    const Bytes difference = compress_against(base_.snapshot, snapshot);
    add_chunk(ChunkKind::keyframe, pending_, encode_keyframe({hash, base_.offset, difference}));
    base_.allowance -= std::min(base_.allowance, offset() - start);
    return;
  }
  add_chunk(ChunkKind::keyframe, pending_, encode_keyframe({.hash = hash, .snapshot = snapshot}));
  const std::uint64_t bytes = offset() - start;
  base_ = bytes < tuning::least_base_bytes ? Base{}
                                           : Base{start, std::move(snapshot), tuning::differences_per_base * bytes};
}

void TrackWriter::add_step(const Tick& tick, Hash hash, const Sight& sight) {
  write_tick(ticks_, tick);
  write_hash(hashes_, hash);
  if (!stripped_) {
    motion_.add(*sight.frame, sight.markers);
  }
  ++pending_.count;
}

void TrackWriter::supersede(TickNumber tick) {
  flush();
  if (index_.resumptions().size() == SeekIndex::capacity) {
    throw InputError("a recording has at most " + std::to_string(SeekIndex::capacity) + " restarts");
  }
  tick = std::min(tick, pending_.last() + 1);
  add_chunk(ChunkKind::restart, {.first = tick}, {});
  index_.supersede(tick);
}

bool TrackWriter::flush_due() const {
  return pending_.count >= tick_rate_ ||
         motion_.pending_bytes() + ticks_.bytes().size() + unwritten_.bytes().size() > tuning::max_pending_bytes;
}

void TrackWriter::flush() {
  add_pending();
  written_bytes_ = offset();
  if (file_) {
    file_->append(unwritten_.take());
  } else {
    file_.emplace(path_, unwritten_.take(), earlier_);
  }
}

void TrackWriter::finish() {
  add_pending();
  ByteWriter end_mark;
  end_mark.word(add_chunk(ChunkKind::index, pending_, index_.encode()), 8);
  add_chunk(ChunkKind::end, pending_, end_mark.bytes());
  flush();
  file_->close();
}

void TrackWriter::discard() {
  if (file_) {
    file_->discard();
  }
}

// Notes come first, so that a file that is cut has those of all its states.
void TrackWriter::add_pending() {
  if (!notes_.bytes().empty()) {
    add_chunk(ChunkKind::notes, pending_, notes_.take());
  }
  if (pending_.count > 0) {
    add_chunk(ChunkKind::ticks, pending_, ticks_.take());
    add_chunk(ChunkKind::hashes, pending_, hashes_.take());
    if (!stripped_) {
      const std::size_t dense_bytes = motion_.dense_bytes();
      add_chunk(ChunkKind::motion, pending_, motion_.take(), dense_bytes);
    }
    pending_ = {.first = pending_.last()};
  }
}

std::uint64_t TrackWriter::add_chunk(ChunkKind kind, TickRange ticks, ByteView payload, std::size_t dense_bytes) {
  const std::uint64_t start = offset();
  unwritten_.raw(encode_chunk(start, kind, ticks, payload, dense_bytes));
  return start;
}

}  // namespace pawl::replay
