#include "reading/recording_file.hpp"

#include <algorithm>

#include "format/payloads.hpp"
#include "reading/reach.hpp"

namespace pawl {

using namespace replay;

namespace {

/// Its payload is the index's offset, which never shrinks by compression.
constexpr std::size_t end_mark_bytes = head_bytes + 8;

bool is_timed(ChunkKind kind) {
  return kind == ChunkKind::keyframe || kind == ChunkKind::whole_frame || kind == ChunkKind::ticks;
}

}  // namespace

RecordingFile::RecordingFile(const std::filesystem::path& path)
    : name_(path.string()), size_(open_plain_file(stream_, path, "recording")) {
  read_header();
  if (!read_index()) {
    scan();
  }
  if (index_.empty()) {
    require_no_damage();
    throw InputError(name_ + ": the recording is cut short before its first state");
  }
  info_.first_tick = index_.first().tick;
  info_.last_tick = std::max(info_.last_tick, info_.first_tick);
  // In a file that ends early, the last restart may lack its whole frame.
  for (const SeekIndex::Resumption& resumption : index_.resumptions()) {
    if (resumption.keyframe.tick <= info_.last_tick) {
      info_.restarts.push_back({.after = resumption.after, .tick = resumption.keyframe.tick});
    }
  }
}

void RecordingFile::read_header() {
  if (size_ >= signature.size() && std::ranges::equal(read(0, signature.size()), snapshot_signature)) {
    throw InputError(name_ + ": this is a snapshot, not a recording");
  }
  if (size_ < signature.size() || !std::ranges::equal(read(0, signature.size()), signature)) {
    throw InputError(name_ + (size_ == 0 ? ": the file is empty" : ": not a Pawl recording"));
  }
  const std::optional<Chunk> chunk = chunk_at(signature.size());
  if (!chunk) {
    throw InputError(name_ + ": the recording is cut short before its first state");
  }
  if (chunk->kind != ChunkKind::header) {
    damaged(chunk->offset, "the header is missing");
  }
  info_ = decoding(chunk->offset, [&] { return decode_header(payload(*chunk)); });
  if (info_.format_version > format_version) {
    throw InputError(name_ + ": recorded by a newer Pawl, in format " + std::to_string(info_.format_version) +
                     "; this one reads up to format " + std::to_string(format_version));
  }
}

// The index only saves time, so a file whose tail is anything else is scanned.
bool RecordingFile::read_index() try {
  const std::optional<Chunk> end = chunk_at(size_ - end_mark_bytes);
  if (!end || end->kind != ChunkKind::end || end->end() != size_) {
    return false;
  }
  const std::optional<Chunk> index = chunk_at(ByteReader(payload(*end)).word(8));
  if (!index || index->kind != ChunkKind::index) {
    return false;
  }
  index_ = SeekIndex::decode(payload(*index));
  info_.last_tick = end->ticks.first;
  info_.complete = true;
  return true;
} catch (const CheckError&) {
  return false;
} catch (const Malformed&) {
  return false;
}

void RecordingFile::scan() {
  Reach reach(info_.stripped);
  try {
    for (auto chunk = chunk_at(signature.size()); chunk; chunk = chunk_at(chunk->end())) {
      reach.add(*chunk);
      scanned_bytes_ = chunk->end();
      if (chunk->kind == ChunkKind::keyframe) {
        scan_keyframe(*chunk);
      } else if (chunk->kind == ChunkKind::restart) {
        reach.set(index_.supersede(chunk->ticks.first).value_or(0));
      } else if (chunk->kind == ChunkKind::end) {
        if (chunk->end() != size_) {
          damaged(chunk->end(), "there are bytes after the end mark");
        }
        info_.last_tick = chunk->ticks.first;
        info_.complete = true;
      }
    }
  } catch (const CheckError& error) {
    info_.damage = error.what();
  }
  if (!info_.complete) {
    info_.last_tick = reach.last();
  }
}

void RecordingFile::scan_keyframe(const Chunk& chunk) {
  index_.add({.tick = chunk.ticks.first, .offset = chunk.offset});
  const std::vector<SeekIndex::Resumption>& resumptions = index_.resumptions();
  if (resumptions.size() > SeekIndex::capacity ||
      (!resumptions.empty() && resumptions.back().after >= resumptions.back().keyframe.tick)) {
    damaged(chunk.offset, "restarts are too many or out of order");
  }
}

std::optional<Chunk> RecordingFile::chunk_at(std::uint64_t offset) const {
  if (offset > size_ || size_ - offset < head_bytes) {
    return std::nullopt;
  }
  const Chunk chunk = decoding(offset, [&] { return decode_head(offset, read(offset, head_bytes)); });
  return chunk.end() <= size_ ? std::optional(chunk) : std::nullopt;
}

std::optional<Chunk> RecordingFile::following(const Chunk& chunk) const {
  return info_.damage && chunk.end() >= scanned_bytes_ ? std::nullopt : chunk_at(chunk.end());
}

std::optional<Chunk> RecordingFile::next(ChunkKind kind, std::uint64_t offset) const {
  std::optional<Chunk> chunk = chunk_at(offset);
  while (chunk && chunk->kind != kind) {
    chunk = chunk_at(chunk->end());
  }
  return chunk;
}

std::optional<Chunk> RecordingFile::latest(ChunkKind kind, TickNumber tick) const {
  // In a file that ends early, the last keyframe may lack its whole frame.
  const bool at_broken_end =
      !info_.complete && tick == info_.last_tick && tick > info_.first_tick && !restarts_at(tick);
  const std::uint64_t start = index_.at_or_before(at_broken_end ? tick - 1 : tick).offset;
  std::optional<Chunk> found;
  try {
    for (auto chunk = chunk_at(start); chunk; chunk = chunk_at(chunk->end())) {
      if (chunk->kind == ChunkKind::restart || (is_timed(chunk->kind) && chunk->ticks.last() > tick)) {
        break;
      }
      found = chunk->kind == kind ? chunk : found;
    }
  } catch (const CheckError&) {
    // Playing on from what was found meets this damage again, unless it lies beyond the tick.
    if (!found) {
      throw;
    }
  }
  return found;
}

Chunk RecordingFile::keyframe_before(TickNumber tick) const {
  const std::optional<Chunk> keyframe = latest(ChunkKind::keyframe, tick);
  if (!keyframe) {
    damaged(size_, "no keyframe leads to tick " + std::to_string(tick));
  }
  return *keyframe;
}

std::optional<Chunk> RecordingFile::keyframe_after(TickNumber tick) const {
  const Chunk before = keyframe_before(tick);
  if (before.ticks.first == tick) {
    return before;
  }
  const auto restart = std::ranges::upper_bound(info_.restarts, tick, {}, &Restart::tick);
  const bool restarts = restart != info_.restarts.end();
  const TickNumber unbroken_to = restarts ? restart->after : info_.last_tick;
  for (auto chunk = following(before); chunk && (!is_timed(chunk->kind) || chunk->ticks.first <= unbroken_to);
       chunk = following(*chunk)) {
    if (chunk->kind == ChunkKind::keyframe && chunk->ticks.first >= tick) {
      return chunk;
    }
  }
  return restarts ? std::optional(keyframe_before(restart->tick)) : std::nullopt;
}

Chunk RecordingFile::continuation(ChunkKind kind, std::uint64_t offset, TickNumber tick) const {
  const std::optional<Chunk> chunk = next(kind, offset);
  if (!chunk || chunk->ticks.first != tick || chunk->ticks.count == 0) {
    damaged(chunk ? chunk->offset : offset, "a track does not carry on from tick " + std::to_string(tick));
  }
  return *chunk;
}

void RecordingFile::check(const Chunk& chunk) const { static_cast<void>(stored(chunk)); }

Bytes RecordingFile::payload(const Chunk& chunk) const {
  return decoding(chunk.offset, [&] { return decompress_payload(chunk, stored(chunk)); });
}

Bytes RecordingFile::payload_at(ChunkKind kind, std::uint64_t offset) const {
  const std::optional<Chunk> chunk = chunk_at(offset);
  if (!chunk || chunk->kind != kind) {
    throw Malformed("the chunk that it builds on is not at byte " + std::to_string(offset));
  }
  return payload(*chunk);
}

Bytes RecordingFile::stored(const Chunk& chunk) const {
  return decoding(chunk.offset, [&] {
    Bytes bytes = read(chunk.offset + head_bytes, chunk.stored_bytes);
    check_payload(chunk, bytes);
    return bytes;
  });
}

Bytes RecordingFile::read(std::uint64_t offset, std::size_t size) const {
  const std::lock_guard lock(mutex_);
  return read_at(stream_, name_, offset, size);
}

TickNumber RecordingFile::skip_gap(TickNumber tick) const {
  const auto restart = std::ranges::lower_bound(info_.restarts, tick, {}, &Restart::tick);
  return restart != info_.restarts.end() && restart->after < tick ? restart->tick : tick;
}

bool RecordingFile::restarts_at(TickNumber tick) const {
  return std::ranges::binary_search(info_.restarts, tick, {}, &Restart::tick);
}

void RecordingFile::require_tick(TickNumber tick) const {
  if (tick > info_.last_tick) {
    require_no_damage();
  }
  if (tick < info_.first_tick || tick > info_.last_tick) {
    throw InputError(name_ + ": there is no tick " + std::to_string(tick) + "; the recording has ticks " +
                     std::to_string(info_.first_tick) + " to " + std::to_string(info_.last_tick) +
                     (info_.complete ? "" : ", and is cut short"));
  }
}

void RecordingFile::require_no_damage() const {
  if (info_.damage) {
    throw CheckError(*info_.damage);
  }
}

void RecordingFile::damaged(std::uint64_t offset, const std::string& cause) const {
  throw CheckError(name_ + ": damaged at byte " + std::to_string(offset) + ": " + cause);
}

}  // namespace pawl
