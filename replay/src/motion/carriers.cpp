#include "motion/carriers.hpp"

#include <algorithm>

namespace pawl::replay {
namespace {

constexpr ItemId first_own_item{std::uint64_t{1} << 63};
/// From a figure's origin to its farthest part.
constexpr Fixed carrying_reach = 2;

}  // namespace

std::size_t place_of(ItemId id, std::span<const Item> items) {
  const auto found = std::ranges::lower_bound(items, id, {}, &Item::id);
  return found != items.end() && found->id == id ? static_cast<std::size_t>(found - items.begin()) : items.size();
}

std::optional<ItemId> guess_carrier(const Item& item, std::span<const Item> items, std::span<const Player> players) {
  std::optional<ItemId> carrier;
  if (item.id < first_own_item || item.scenery) {
    return carrier;
  }
  Fixed nearest = carrying_reach;
  for (const Player& player : players) {
    const std::size_t place = place_of(player.item, items);
    if (place < items.size() && player.item < first_own_item) {
      const Fixed distance = length(item.pose.position - items[place].pose.position);
      carrier = distance < nearest ? player.item : carrier;
      nearest = std::min(nearest, distance);
    }
  }
  return carrier;
}

Pose carried_pose(const Item& item, std::optional<ItemId> carrier, std::span<const Item> items) {
  const std::size_t place = carrier ? place_of(*carrier, items) : items.size();
  if (place == items.size()) {
    return item.pose;
  }
  const Quaternion back = inverse(items[place].pose.rotation);
  return {rotate(back, item.pose.position - items[place].pose.position), back * item.pose.rotation};
}

}  // namespace pawl::replay
