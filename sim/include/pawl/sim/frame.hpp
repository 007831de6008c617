// What can be seen, as plain data. Viewers and recordings need nothing else to show a match.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "pawl/sim/body.hpp"
#include "pawl/sim/tick.hpp"

namespace pawl {

/// In sRGB.
struct Colour {
  std::uint8_t red = 255;
  std::uint8_t green = 255;
  std::uint8_t blue = 255;

  friend bool operator==(Colour, Colour) = default;
};

struct Look {
  Shape shape{};
  Material material = Material::none;
  /// Multiplies the material's own colour.
  Colour tint{};

  friend bool operator==(const Look&, const Look&) = default;
};

/// The same from frame to frame. Ids from 2^63 upwards are free for a game's own items.
enum class ItemId : std::uint64_t {};

constexpr ItemId item_of(BodyId body) { return ItemId{std::uint64_t{body.index} << 32 | body.generation}; }

struct Item {
  ItemId id{};
  std::string name{};
  Look look{};
  Pose pose{};
  /// Part of the level: a static body. Cameras frame what is not.
  bool scenery = false;

  friend bool operator==(const Item&, const Item&) = default;
};

struct Player {
  Seat seat{};
  std::string name{};
  /// What a camera follows, if the frame has such an item.
  ItemId item{};

  friend bool operator==(const Player&, const Player&) = default;
};

struct Frame {
  TickNumber tick = 0;
  /// In order of id.
  std::vector<Item> items{};
  /// In order of seat.
  std::vector<Player> players{};
  /// Lines shown over the picture, such as scores.
  std::vector<std::string> text{};

  /// Null if there is none.
  [[nodiscard]] Item* find(ItemId id);
  [[nodiscard]] const Item* find(ItemId id) const;

  friend bool operator==(const Frame&, const Frame&) = default;
};

}  // namespace pawl
