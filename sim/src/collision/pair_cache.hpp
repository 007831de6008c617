#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "collision/flat_tree.hpp"

namespace pawl {

/// Two body indices, the lower in the upper half, so that keys sort as pairs do.
enum class PairKey : std::uint64_t {};

constexpr PairKey pair_of(std::uint32_t a, std::uint32_t b) {
  return PairKey{std::uint64_t{std::min(a, b)} << 32 | std::max(a, b)};
}
constexpr std::uint32_t first_of(PairKey key) {
  return static_cast<std::uint32_t>(static_cast<std::uint64_t>(key) >> 32);
}
constexpr std::uint32_t second_of(PairKey key) { return static_cast<std::uint32_t>(key); }

/// Finds the pairs of awake bodies that may meet, by keeping a roomy box around each and searching only for those
/// that leave theirs. It checks itself against whatever it is given, so it is not state and survives a rollback.
class PairCache {
 public:
  struct Mover {
    std::uint32_t index = 0;
    Bounds bounds{};
    /// Expected in the coming step.
    Vector3 travel{};
  };

  /// Sorted, and a superset of the pairs whose bounds overlap. Movers are in order of index.
  std::span<const PairKey> update(std::span<const Mover> movers);

 private:
  struct Entry {
    GridBox box{};
    GridBox previous_box{};
    /// The last update that saw this body, and the first of the unbroken run of updates that ends there.
    std::uint64_t seen = 0;
    std::uint64_t since = 0;
  };

  bool refresh_boxes(std::span<const Mover> movers);
  void add_new_pairs(std::span<const Mover> movers);

  std::uint64_t updates_ = 1;
  std::size_t mover_count_ = 0;
  /// By body index.
  std::vector<Entry> entries_;
  std::vector<GridBox> boxes_;
  std::vector<std::uint32_t> moved_;
  std::vector<PairKey> pairs_;
  std::vector<PairKey> found_;
  std::vector<PairKey> merged_;
  FlatTree tree_;
};

}  // namespace pawl
