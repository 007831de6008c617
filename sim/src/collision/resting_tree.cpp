#include "collision/resting_tree.hpp"

#include <bit>
#include <cassert>
#include <utility>

namespace pawl {

using Link = std::shared_ptr<const RestingTree::Node>;

constexpr int place_bits = 64;
constexpr int key_bits = place_bits + 32;

struct RestingTree::Node {
  GridBox box{};
  /// Counted from the top: all keys below agree before this bit, and it picks the child. A leaf has key_bits.
  int split = key_bits;
  SpatialKey key{};
  std::array<Link, 2> children{};
};

namespace {

int first_differing_bit(const SpatialKey& a, const SpatialKey& b) {
  return a.place != b.place ? std::countl_zero(a.place ^ b.place) : place_bits + std::countl_zero(a.item ^ b.item);
}

std::size_t bit_of(const SpatialKey& key, int bit) {
  return (bit < place_bits ? key.place >> (place_bits - 1 - bit) : key.item >> (key_bits - 1 - bit)) % 2 == 0 ? 0 : 1;
}

Link branch(int split, Link one, Link other) {
  if (bit_of(one->key, split) == 1) {
    std::swap(one, other);
  }
  return std::make_shared<const RestingTree::Node>(RestingTree::Node{.box = merged(one->box, other->box),
                                                                     .split = split,
                                                                     .key = one->key,
                                                                     .children = {std::move(one), std::move(other)}});
}

Link with(const Link& node, const Link& leaf) {
  const int differing = first_differing_bit(node->key, leaf->key);
  assert(differing < key_bits);
  if (differing < node->split) {
    return branch(differing, node, leaf);
  }
  const std::size_t side = bit_of(leaf->key, node->split);
  return branch(node->split, with(node->children[side], leaf), node->children[1 - side]);
}

Link without(const Link& node, const SpatialKey& key) {
  if (node->split == key_bits) {
    assert(node->key == key);
    return nullptr;
  }
  const std::size_t side = bit_of(key, node->split);
  Link rest = without(node->children[side], key);
  return rest ? branch(node->split, std::move(rest), node->children[1 - side]) : node->children[1 - side];
}

template <class Region>
void collect(const RestingTree::Node& node, const Region& box, std::vector<std::uint32_t>& items) {
  if (node.split == key_bits) {
    items.push_back(node.key.item);
    return;
  }
  for (const Link& child : node.children) {
    if (overlap(child->box, box)) {
      collect(*child, box, items);
    }
  }
}

}  // namespace

void RestingTree::insert(std::uint32_t item, const GridBox& box) {
  Link leaf = std::make_shared<const Node>(Node{.box = box, .key = key_of(box, item)});
  root_ = root_ ? with(root_, leaf) : std::move(leaf);
}

void RestingTree::erase(std::uint32_t item, const GridBox& box) { root_ = without(root_, key_of(box, item)); }

void RestingTree::query(const GridBox& box, std::vector<std::uint32_t>& items) const {
  if (root_ && overlap(root_->box, box)) {
    collect(*root_, box, items);
  }
}

void RestingTree::query(const GridSweep& sweep, std::vector<std::uint32_t>& items) const {
  if (root_ && overlap(root_->box, sweep)) {
    collect(*root_, sweep, items);
  }
}

}  // namespace pawl
