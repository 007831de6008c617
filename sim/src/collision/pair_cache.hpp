#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "collision/flat_tree.hpp"
#include "collision/pair_key.hpp"
#include "threads/collector.hpp"

namespace pawl {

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
  std::span<const PairKey> update(std::span<const Mover> movers, Team& team);

 private:
  struct Entry {
    GridBox box{};
    GridBox previous_box{};
    /// The last update that saw this body, and the first of the unbroken run of updates that ends there.
    std::uint64_t seen = 0;
    std::uint64_t since = 0;
  };

  bool refresh_box(const Mover& mover);
  void update_tree(bool same_movers);
  void find_new_pairs(std::span<const Mover> movers, std::uint32_t position, std::vector<PairKey>& found) const;

  std::uint64_t updates_ = 1;
  /// By body index.
  std::vector<Entry> entries_;
  /// One for each mover.
  std::vector<GridBox> boxes_;
  std::vector<std::uint32_t> moved_;
  std::vector<PairKey> pairs_;
  std::vector<PairKey> found_;
  FlatTree tree_;
  std::size_t moves_since_build_ = 0;
  Collector<std::uint32_t> moved_collector_;
  Collector<PairKey> found_collector_;
  Collector<PairKey> pair_collector_;
};

}  // namespace pawl
