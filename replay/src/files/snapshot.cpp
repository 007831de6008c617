#include "pawl/replay/snapshot.hpp"

#include <algorithm>
#include <ctime>
#include <utility>

#include "files/input_file.hpp"
#include "files/output_file.hpp"
#include "format/chunk.hpp"

namespace pawl {

using namespace replay;

namespace {

/// Of the file. The state in it has a version of its own.
constexpr std::uint32_t snapshot_file_version = 1;

Bytes encode_file(const Snapshot& snapshot) {
  ByteWriter header;
  header.number(snapshot_file_version);
  header.number(snapshot.physics_revision);
  header.text(snapshot.game.name);
  header.number(snapshot.game.rules_version);
  header.signed_number(snapshot.date);
  header.text(snapshot.program_version);
  ByteWriter file;
  file.raw(snapshot_signature);
  file.raw(encode_chunk(file.bytes().size(), ChunkKind::header, {.first = snapshot.tick}, header.bytes()));
  file.raw(encode_chunk(file.bytes().size(), ChunkKind::snapshot, {.first = snapshot.tick}, snapshot.bytes));
  return file.take();
}

class SnapshotReader {
 public:
  explicit SnapshotReader(const std::filesystem::path& path)
      : name_(path.string()), size_(open_plain_file(stream_, path, "snapshot")) {}

  Snapshot read() try {
    if (size_ < end_ ||
        !std::ranges::equal(read_at(stream_, name_, 0, snapshot_signature.size()), snapshot_signature)) {
      throw InputError(name_ + (size_ == 0 ? ": the file is empty" : ": not a Pawl snapshot"));
    }
    Snapshot snapshot = read_header();
    do {
      snapshot.bytes = next_stored();
    } while (chunk_.kind != ChunkKind::snapshot);
    snapshot.tick = chunk_.ticks.first;
    snapshot.bytes = decompress_payload(chunk_, std::move(snapshot.bytes));
    if (end_ != size_) {
      chunk_.offset = end_;
      throw Malformed("there are bytes after the state");
    }
    return snapshot;
  } catch (const Malformed& error) {
    throw CheckError(name_ + ": damaged at byte " + std::to_string(chunk_.offset) + ": " + error.what());
  }

 private:
  Snapshot read_header() {
    Bytes stored = next_stored();
    if (chunk_.kind != ChunkKind::header) {
      throw Malformed("the header is missing");
    }
    const Bytes payload = decompress_payload(chunk_, std::move(stored));
    ByteReader header(payload);
    if (const std::uint64_t version = header.number(); version > snapshot_file_version) {
      throw InputError(name_ + ": saved by a newer Pawl, in format " + std::to_string(version) +
                       "; this one reads up to format " + std::to_string(snapshot_file_version));
    }
    // Braces are evaluated in order.
    return {.physics_revision = header.number_up_to(UINT32_MAX),
            .game = {.name = header.text(), .rules_version = header.number_up_to(UINT32_MAX)},
            .date = header.signed_number(),
            .program_version = header.text()};
  }

  Bytes next_stored() {
    chunk_.offset = end_;
    chunk_ = decode_head(chunk_.offset, take(head_bytes));
    Bytes stored = take(chunk_.stored_bytes);
    check_payload(chunk_, stored);
    return stored;
  }

  Bytes take(std::size_t size) {
    if (size > size_ - end_) {
      throw Malformed("the file is cut short");
    }
    return read_at(stream_, name_, std::exchange(end_, end_ + size), size);
  }

  std::string name_;
  std::ifstream stream_;
  std::uint64_t size_;
  /// Of what has been read.
  std::uint64_t end_ = snapshot_signature.size();
  Chunk chunk_;
};

}  // namespace

Snapshot snapshot_of(const Simulation& state) {
  return snapshot_of(state.save(), state.game().identity(), state.tick());
}

Snapshot snapshot_of(Bytes saved, const GameIdentity& game, TickNumber tick) {
  return {.physics_revision = physics_revision,
          .game = game,
          .tick = tick,
          .date = std::time(nullptr),
          .program_version = std::string(program_version()),
          .bytes = std::move(saved)};
}

void save_snapshot(const std::filesystem::path& path, const Snapshot& snapshot) try {
  OutputFile(path, encode_file(snapshot), OutputFile::Earlier::refused).close();
} catch (const InputError& error) {
  throw InputError(path.string() + ": cannot save the snapshot: " + error.what());
}

Snapshot read_snapshot(const std::filesystem::path& path) { return SnapshotReader(path).read(); }

bool is_snapshot(const std::filesystem::path& path) { return file_starts_with(path, snapshot_signature); }

}  // namespace pawl
