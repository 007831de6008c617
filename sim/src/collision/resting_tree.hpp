#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "collision/grid_box.hpp"

namespace pawl {

/// The bounds of static and sleeping bodies: a radix tree over spatial keys, which needs no balancing.
/// Nodes never change, so a copy is one pointer and an edit makes one new path.
class RestingTree {
 public:
  void insert(std::uint32_t item, const GridBox& box);
  /// The box must be the one that the item was inserted with.
  void erase(std::uint32_t item, const GridBox& box);
  /// Appends the items whose boxes meet this one, in no promised order.
  void query(const GridBox& box, std::vector<std::uint32_t>& items) const;
  void query(const GridSweep& sweep, std::vector<std::uint32_t>& items) const;

  struct Node;

 private:
  std::shared_ptr<const Node> root_;
};

}  // namespace pawl
