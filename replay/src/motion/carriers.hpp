// What a game adds to a player's figure, such as limbs and a weapon, is stored in the frame of the player's item, where
// most of it stands still.
#pragma once

#include <optional>
#include <span>

#include "pawl/sim/frame.hpp"

namespace pawl::replay {

/// Items are in order of id, here and below. The size of the list if none has that id.
std::size_t place_of(ItemId id, std::span<const Item> items);

/// For an item that enters: a guess, which only costs bytes if it is wrong. It has a lower id than the item.
std::optional<ItemId> guess_carrier(const Item& item, std::span<const Item> items, std::span<const Player> players);

/// An item's pose in its carrier's frame, or its own if there is no such item.
Pose carried_pose(const Item& item, std::optional<ItemId> carrier, std::span<const Item> items);

}  // namespace pawl::replay
