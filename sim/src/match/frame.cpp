#include "pawl/sim/frame.hpp"

#include <algorithm>

namespace pawl {
namespace {

template <class Items>
auto* find_in(Items& items, ItemId id) {
  const auto found = std::ranges::lower_bound(items, id, {}, &Item::id);
  return found != items.end() && found->id == id ? &*found : nullptr;
}

}  // namespace

Item* Frame::find(ItemId id) { return find_in(items, id); }

const Item* Frame::find(ItemId id) const { return find_in(items, id); }

}  // namespace pawl
