// Looks made of stock shapes. Each is made once, so frames share it and recordings store it once.
#pragma once

#include "arena/battle.hpp"

namespace pawl::arena {

/// These face +z. The trunk and the face have their origin at the feet, and a limb at the joint that it hangs from.
struct FigureModels {
  Shape trunk;
  Shape boss_trunk;
  Shape face;
  Shape leg;
  Shape free_arm;
  /// These two reach forward from between the shoulders.
  Shape sword_arm;
  Shape both_arms;
};

const FigureModels& figure_models();

/// From between the shoulders, so that it lies in the hands.
const Look& look_in_hand(Weapon weapon);
/// About its middle.
const Look& look_of(Pickup::Kind kind);

/// An id for one of the game's own items. A new `life` keeps viewers from blending it with the last.
constexpr ItemId own_item(std::uint8_t piece, std::uint32_t life, std::uint32_t owner) {
  return ItemId{std::uint64_t{1} << 63 | std::uint64_t{owner} << 32 | (life & 0xff'ffffU) << 8 | piece};
}

}  // namespace pawl::arena
