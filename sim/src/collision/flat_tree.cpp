#include "collision/flat_tree.hpp"

#include <bit>

namespace pawl {

void FlatTree::build(std::span<const GridBox> boxes) {
  keys_.clear();
  for (const GridBox& box : boxes) {
    keys_.push_back(key_of(box, static_cast<std::uint32_t>(keys_.size())));
  }
  std::ranges::sort(keys_);
  nodes_.clear();
  if (!keys_.empty()) {
    add_nodes(keys_, boxes);
  }
}

void FlatTree::refit(std::span<const GridBox> boxes) {
  for (std::size_t position = nodes_.size(); position-- > 0;) {
    Node& node = nodes_[position];
    node.box = node.item != branch ? boxes[node.item]
                                   : merged(nodes_[position + 1].box, nodes_[nodes_[position + 1].after].box);
  }
}

GridBox FlatTree::add_nodes(std::span<const SpatialKey> keys, std::span<const GridBox> boxes) {
  const std::size_t position = nodes_.size();
  nodes_.emplace_back();
  Node node;
  if (keys.size() == 1) {
    node = {.box = boxes[keys[0].item], .item = keys[0].item};
  } else {
    std::size_t split = keys.size() / 2;
    if (const std::uint64_t bit = std::bit_floor(keys.front().place ^ keys.back().place); bit != 0) {
      const auto upper =
          std::ranges::partition_point(keys, [bit](const SpatialKey& key) { return (key.place & bit) == 0; });
      split = static_cast<std::size_t>(upper - keys.begin());
    }
    const GridBox lower = add_nodes(keys.first(split), boxes);
    node.box = merged(lower, add_nodes(keys.subspan(split), boxes));
  }
  node.after = static_cast<std::uint32_t>(nodes_.size());
  nodes_[position] = node;
  return node.box;
}

}  // namespace pawl
