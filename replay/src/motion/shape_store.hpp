// A shape that holds lists is stored once, in a chunk of its own, and looks name it by that chunk's offset.
#pragma once

#include <array>
#include <functional>
#include <map>
#include <utility>

#include "format/bytes.hpp"
#include "pawl/sim/shape.hpp"

namespace pawl::replay {

/// For the stored shapes that are used between two whole frames, as packed.
inline constexpr std::size_t max_shape_bytes = std::size_t{1} << 30;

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

class ShapeWriter {
 public:
  /// Adds a chunk with this payload, and returns its offset.
  using Store = std::function<std::uint64_t(ByteView)>;

  struct Stored {
    /// 0 for a shape without lists, which goes into its look.
    std::uint64_t offset = 0;
    Bounds bounds{};
  };

  explicit ShapeWriter(Store store) : store_(std::move(store)) {}

  /// Looks at a list only when it first meets its address. Throws InputError beyond `max_shape_bytes`.
  Stored add(const Shape& shape);
  void start_interval();

 private:
  using Digest = std::array<std::uint64_t, 2>;

  struct Met {
    /// Keeps the addresses from being used again.
    Shape shape;
    Digest digest;
    std::size_t bytes;
    Bounds bounds;
  };

  Store store_;
  /// By kind, the addresses of the lists, and the other members.
  RecentlyUsed<std::array<std::uint64_t, 4>, Met> met_;
  RecentlyUsed<Digest, std::uint64_t> offsets_;
  std::size_t used_bytes_ = 0;
};

class ShapeReader {
 public:
  /// Gives the payload of the shape chunk at this offset.
  using Fetch = std::function<Bytes(std::uint64_t)>;

  explicit ShapeReader(Fetch fetch) : fetch_(std::move(fetch)) {}

  /// Calls with one offset share their lists. Throws Malformed.
  Shape at(std::uint64_t offset);
  void start_interval();

 private:
  Fetch fetch_;
  /// Each with its packed size.
  RecentlyUsed<std::uint64_t, std::pair<Shape, std::size_t>> shapes_;
  std::size_t used_bytes_ = 0;
};

}  // namespace pawl::replay
