// Colours. A body whose user id is 0xffRRGGBB is shown in that one.
#pragma once

#include <array>
#include <optional>

#include "arena/fighter.hpp"

namespace pawl::arena {

inline constexpr Colour skin_colour{238, 192, 156};
inline constexpr Colour trouser_colour{58, 62, 78};
inline constexpr Colour grenade_colour{84, 120, 52};

constexpr std::uint64_t paint_of(Colour colour) {
  return 0xff00'0000U | unsigned{colour.red} << 16 | unsigned{colour.green} << 8 | colour.blue;
}

constexpr std::optional<Colour> colour_in(std::uint64_t user_id) {
  if (user_id >> 24 != 0xff) {
    return std::nullopt;
  }
  return Colour{static_cast<std::uint8_t>(user_id >> 16), static_cast<std::uint8_t>(user_id >> 8),
                static_cast<std::uint8_t>(user_id)};
}

constexpr Colour colour_of(const Fighter& fighter) {
  // The first seven are Okabe and Ito's, which most colour-blind people can tell apart.
  constexpr std::array<Colour, 16> seats{{{0, 114, 178},
                                          {213, 94, 0},
                                          {0, 158, 115},
                                          {240, 228, 66},
                                          {204, 121, 167},
                                          {86, 180, 233},
                                          {230, 159, 0},
                                          {110, 70, 190},
                                          {240, 240, 235},
                                          {150, 220, 60},
                                          {235, 50, 140},
                                          {60, 230, 210},
                                          {140, 90, 50},
                                          {255, 170, 150},
                                          {30, 50, 150},
                                          {190, 170, 255}}};
  if (fighter.role == Role::player) {
    return seats[static_cast<std::size_t>(fighter.id) % seats.size()];
  }
  return fighter.role == Role::boss ? Colour{150, 24, 30} : Colour{44, 48, 54};
}

}  // namespace pawl::arena
