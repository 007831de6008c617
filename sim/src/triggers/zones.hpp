#pragma once

#include <algorithm>
#include <vector>

#include "collision/resting_tree.hpp"
#include "numbers/algebra.hpp"

namespace pawl {

/// Finds regions, gates or pads by place. It follows from them, so it is neither saved nor hashed.
class Zones {
 public:
  void insert(std::uint32_t key, const Bounds& bounds) {
    tree_.insert(key, grid_box_of(bounds));
    ++count_;
  }

  void erase(std::uint32_t key, const Bounds& bounds) {
    tree_.erase(key, grid_box_of(bounds));
    --count_;
  }

  [[nodiscard]] bool empty() const { return count_ == 0; }

  /// The keys of at least those within `margin` of a straight way, in order.
  [[nodiscard]] std::vector<std::uint32_t> near(const Vector3& from, const Vector3& to, Fixed margin = 0) const {
    std::vector<std::uint32_t> keys;
    tree_.query(grid_box_of(grown({each_min(from, to), each_max(from, to)}, margin)), keys);
    std::ranges::sort(keys);
    return keys;
  }

 private:
  RestingTree tree_;
  std::uint32_t count_ = 0;
};

}  // namespace pawl
