// A picture, or a shape that holds lists, is stored once in a chunk of its own. Looks name it by that chunk's offset.
#pragma once

#include <array>
#include <functional>
#include <map>
#include <utility>

#include "format/chunk.hpp"
#include "pawl/sim/frame.hpp"

namespace pawl::replay {

/// For the stored shapes and pictures that are used between two whole frames, as packed.
inline constexpr std::size_t max_stored_bytes = std::size_t{1} << 30;

/// Shapes go through their field list, so a new kind needs no change here.
Bytes pack_shape(const Shape& shape);
/// Throws Malformed, rather than take memory out of proportion to the bytes.
Shape unpack_shape(ByteView bytes);

/// What was used since the last whole frame, and what was used in the interval before.
template <class Key, class Value>
class RecentlyUsed {
 public:
  /// Makes the value if it is in neither. The flag says whether this is its first use in the interval.
  template <class Make>
  std::pair<const Value&, bool> use(const Key& key, const Make& make) {
    if (const auto found = present_.find(key); found != present_.end()) {
      return {found->second, false};
    }
    auto earlier = past_.extract(key);
    return {present_.emplace(key, earlier ? std::move(earlier.mapped()) : make()).first->second, true};
  }

  void start_interval() { past_ = std::exchange(present_, {}); }

 private:
  std::map<Key, Value> present_;
  std::map<Key, Value> past_;
};

class LookWriter {
 public:
  /// Adds a chunk with this payload, and returns its offset.
  using Store = std::function<std::uint64_t(ChunkKind, ByteView)>;

  struct Stored {
    /// 0 for a shape without lists, which goes into its look, and for a picture whose pixels do not fit its size.
    std::uint64_t offset = 0;
    /// Of a shape.
    Bounds bounds{};
  };

  explicit LookWriter(Store store) : store_(std::move(store)) {}

  // These look at a list only when they first meet its address. They throw InputError beyond `max_stored_bytes`.
  Stored add(const Shape& shape);
  Stored add(const Picture& picture);
  void start_interval();

 private:
  /// The kind of shape, the addresses of the lists, and the other members.
  using Identity = std::array<std::uint64_t, 4>;
  using Digest = std::array<std::uint64_t, 2>;

  struct Met {
    /// Keeps the addresses from being used again.
    Look look;
    Digest digest;
    std::size_t bytes;
    Bounds bounds;
  };

  Stored add(ChunkKind kind, const Identity& identity, const Look& look);

  Store store_;
  RecentlyUsed<Identity, Met> met_;
  RecentlyUsed<Digest, std::uint64_t> offsets_;
  std::size_t used_bytes_ = 0;
};

class LookReader {
 public:
  /// Gives the payload of the chunk at this offset, which must be of this kind.
  using Fetch = std::function<Bytes(ChunkKind, std::uint64_t)>;

  explicit LookReader(Fetch fetch) : fetch_(std::move(fetch)) {}

  // Calls with one offset share their lists. These throw Malformed.
  Shape shape_at(std::uint64_t offset) { return at(ChunkKind::shape, offset).shape; }
  Picture picture_at(std::uint64_t offset) { return at(ChunkKind::picture, offset).picture; }
  void start_interval();

 private:
  const Look& at(ChunkKind kind, std::uint64_t offset);

  Fetch fetch_;
  /// Each with its packed size.
  RecentlyUsed<std::pair<ChunkKind, std::uint64_t>, std::pair<Look, std::size_t>> looks_;
  std::size_t used_bytes_ = 0;
};

}  // namespace pawl::replay
