#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "collision/grid_box.hpp"

namespace pawl {

/// A bounding-volume tree that is built whole, from sorted spatial keys, and walked without a stack.
class FlatTree {
 public:
  /// An item is a position in `boxes`.
  void build(std::span<const GridBox> boxes);
  /// For the same items in new places. Far cheaper, but searches slow down as neighbours drift apart.
  void refit(std::span<const GridBox> boxes);

  /// The region is a GridBox or a GridSweep.
  template <class Region, class Visit>
  void query(const Region& region, const Visit& visit) const {
    for (std::size_t position = 0; position < nodes_.size();) {
      const Node& node = nodes_[position];
      const bool met = overlap(node.box, region);
      if (met && node.item != branch) {
        visit(node.item);
      }
      position = met ? position + 1 : node.after;
    }
  }

 private:
  static constexpr std::uint32_t branch = UINT32_MAX;

  /// In depth-first order.
  struct Node {
    GridBox box{};
    /// The first node that is not below this one.
    std::uint32_t after = 0;
    std::uint32_t item = branch;
  };

  GridBox add_nodes(std::span<const SpatialKey> keys, std::span<const GridBox> boxes);

  std::vector<SpatialKey> keys_;
  std::vector<Node> nodes_;
};

}  // namespace pawl
