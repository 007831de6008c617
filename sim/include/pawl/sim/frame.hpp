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
  std::int32_t score = 0;
  /// From 0, dead, to 1. Unset in a game where nobody is hurt.
  std::optional<Fixed> life{};
  /// Shown to whoever follows this player, such as "Rifle 12".
  std::string status{};
  /// What the player has locked on to, if the frame has such an item.
  ItemId target{};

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

/// A region that looks or sounds different.
struct Zone {
  enum class Kind : std::uint8_t {
    echo,   ///< Sounds that are made in it ring on.
    grass,  ///< It grows from the floor of the region to its top.
  };

  ItemId id{};
  Kind kind = Kind::echo;
  Bounds region{};

  friend bool operator==(const Zone&, const Zone&) = default;
};

/// Where somebody is looking.
struct SightCone {
  /// The item that looks.
  ItemId id{};
  Vector3 eye{};
  /// A unit vector.
  Vector3 direction{0, 0, -1};
  /// From edge to edge, in radians.
  Fixed angle{};
  /// In full light.
  Fixed range{};

  friend bool operator==(const SightCone&, const SightCone&) = default;
};

/// A place on an item's surface, in the item's own frame, so that it moves with the item.
struct Spot {
  ItemId item{};
  Vector3 point{};
  Vector3 normal{};

  friend bool operator==(const Spot&, const Spot&) = default;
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
    impact,    ///< Two bodies met: the impulse.
    slide,     ///< One body scrapes along another: their relative speed.
    footstep,  ///< The walker's speed.
    gunfire,   ///< At the muzzle: 1 for a rifle, and more for a heavier gun.
    swing,     ///< A blade cuts the air: its reach.
    door,      ///< A door or a lift sets off: its speed.
    pickup,    ///< No size.
    hurt,      ///< The share of a whole life that was lost.
    death,     ///< No size.
  };

  Kind kind = Kind::shot;
  ItemId source{};
  Vector3 position{};
  Fixed size{};
  /// A unit vector, for what has a direction: a bullet, a gun or a blade.
  Vector3 direction{};
  /// What was hit or trodden on.
  std::optional<Spot> spot{};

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
  /// These two are in order of id.
  std::vector<Zone> zones{};
  std::vector<SightCone> sight_cones{};
  /// Of the sky: 0 is night.
  Fixed daylight = 1;

  /// Null if there is none.
  [[nodiscard]] Item* find(ItemId id);
  [[nodiscard]] const Item* find(ItemId id) const;

  friend bool operator==(const Frame&, const Frame&) = default;
};

}  // namespace pawl
