// What can be seen, as plain data. Viewers and recordings need nothing else to show a match.
#pragma once

#include <cstdint>
#include <optional>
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

struct Picture {
  std::uint32_t width = 0;
  std::uint32_t height = 0;
  /// Red, green, blue and opacity in sRGB, row by row from the top left.
  SharedList<std::uint8_t> pixels{};

  friend bool operator==(const Picture&, const Picture&) = default;
};

struct Look {
  Shape shape{};
  Material material = Material::none;
  /// Multiplies the material's own colour.
  Colour tint{};
  /// If it has pixels, it is stretched over the shape's bounds in x and y. Where it is clear, so is the shape.
  Picture picture{};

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

/// A lamp that shines alike in all directions.
struct Light {
  ItemId id{};
  Vector3 position{};
  Colour colour{};
  /// At the lamp, where 1 is daylight. It fades as (1 - distance / range)^2. A lamp that is off or broken has 0.
  Fixed brightness{};
  Fixed range{};

  friend bool operator==(const Light&, const Light&) = default;
};

/// Raises the surface by amplitude * sin(wave_x * x + wave_z * z - phase).
struct Swell {
  Fixed amplitude{};
  /// In radians a metre.
  Fixed wave_x{};
  Fixed wave_z{};
  Fixed phase{};

  friend bool operator==(const Swell&, const Swell&) = default;
};

/// A ring that spreads from a point.
struct Ripple {
  Fixed x{};
  Fixed z{};
  Fixed amplitude{};
  Fixed radius{};
  /// How far it reaches to either side of the radius.
  Fixed width{};

  friend bool operator==(const Ripple&, const Ripple&) = default;
};

struct Water {
  ItemId id{};
  /// The calm surface is at the top.
  Bounds region{};
  bool frozen = false;
  std::vector<Swell> swells{};
  std::vector<Ripple> ripples{};

  /// The surface's y: the same one that bodies float on.
  [[nodiscard]] Fixed height_at(Fixed x, Fixed z) const;

  friend bool operator==(const Water&, const Water&) = default;
};

/// Something that happened in the step before a frame. The frame's tick, its source and its kind identify it.
struct Effect {
  /// Each with what its size is.
  enum class Kind : std::uint8_t {
    shot,      ///< A projectile hit something: its speed.
    splash,    ///< The speed of entry.
    blast,     ///< The radius.
    shatter,   ///< A body or a joint broke: its reach.
    teleport,  ///< At the destination: the gate's radius.
    landing,   ///< A character's speed.
  };

  Kind kind = Kind::shot;
  ItemId source{};
  Vector3 position{};
  Fixed size{};

  friend bool operator==(const Effect&, const Effect&) = default;
};

struct Frame {
  TickNumber tick = 0;
  /// In order of id.
  std::vector<Item> items{};
  /// In order of seat.
  std::vector<Player> players{};
  /// Lines shown over the picture, such as scores.
  std::vector<std::string> text{};
  /// These two are in order of id.
  std::vector<Light> lights{};
  std::vector<Water> waters{};
  std::vector<Effect> effects{};
  /// Set for a flat drawing in x and y, which a camera faces from +z: the region to keep in view.
  std::optional<Bounds> diagram{};
  /// Frames a second.
  std::uint32_t tick_rate = 60;

  /// Null if there is none.
  [[nodiscard]] Item* find(ItemId id);
  [[nodiscard]] const Item* find(ItemId id) const;

  friend bool operator==(const Frame&, const Frame&) = default;
};

}  // namespace pawl
