#include "draw/palette.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace pawl::render {
namespace {

struct Finish {
  Colour colour;
  float gloss;
  Substance substance = Substance::plain;
};

/// For things that move and say nothing about their looks.
constexpr std::array<Colour, 6> toy_colours{
    {{232, 122, 88}, {240, 190, 92}, {118, 178, 132}, {88, 156, 204}, {226, 214, 190}, {164, 132, 196}}};
constexpr Colour floor_colour{134, 134, 130};
constexpr Colour land_colour{108, 134, 84};
constexpr Colour wall_colour{184, 180, 172};
/// How much lighter or darker an item may be than its neighbours.
constexpr float variation = 0.13F;
/// Enough to burn out to nearly white.
constexpr float bulb_brightness = 8;

std::uint64_t chance_of(const Item& item) { return scramble(static_cast<std::uint64_t>(item.id)); }

/// Floors are scenery that is flat, or broad enough to walk about on. Small ones get smaller tiles, and planks none.
float tile_of(const Item& item, const Figure& figure) {
  const glm::vec3 size = 2.0F * figure.half_size;
  const float breadth = std::min(size.x, size.z);
  const bool is_level = item.scenery || std::holds_alternative<HeightField>(figure.shape);
  const bool is_plank = breadth < 2 && std::max(size.x, size.z) >= 2;
  if (!is_level || is_plank || breadth <= 0 || breadth < std::min(4 * size.y, 8.0F)) {
    return 0;
  }
  return std::min(1.0F, std::pow(10.0F, std::floor(std::log10(breadth / 2))));
}

Finish finish_of(const Item& item, bool is_floor) {
  switch (item.look.material) {
    case Material::metal:
      return {{168, 174, 184}, 0.72F, Substance::metal};
    case Material::marble:
      return {{218, 215, 208}, 0.85F, Substance::marble};
    case Material::glass:
      return {{160, 214, 212}, 1, Substance::glass};
    case Material::brick:
      return {{156, 92, 72}, 0, Substance::brick};
    case Material::wood:
      return {{196, 148, 96}, 0.1F, Substance::wood};
    case Material::styrofoam:
      return {{236, 236, 232}, 0, Substance::styrofoam};
    case Material::none:
      break;
  }
  const Substance bare = item.scenery ? Substance::concrete : Substance::plain;
  if (item.look.tint != Colour{}) {
    return {{235, 235, 235}, item.scenery ? 0.1F : 0.5F, bare};
  }
  if (std::holds_alternative<HeightField>(item.look.shape)) {
    return {land_colour, 0, bare};
  }
  if (item.scenery) {
    return {is_floor ? floor_colour : wall_colour, 0.1F, bare};
  }
  return {toy_colours[(chance_of(item) >> 8U) % toy_colours.size()], 0.5F};
}

}  // namespace

glm::vec3 linear(Colour colour) {
  const glm::vec3 encoded = glm::vec3(colour.red, colour.green, colour.blue) / 255.0F;
  return encoded * encoded;
}

std::uint64_t scramble(std::uint64_t bits) {
  bits = (bits ^ bits >> 30U) * 0xbf58'476d'1ce4'e5b9U;
  bits = (bits ^ bits >> 27U) * 0x94d0'49bb'1331'11ebU;
  return bits ^ bits >> 31U;
}

bool is_sound(const Picture& picture) {
  const std::size_t bytes = picture.pixels.size();
  return bytes > 0 && bytes % 4 == 0 && bytes / 4 == std::uint64_t{picture.width} * picture.height;
}

Paint paint_of(const Item& item, const Figure& figure, bool in_diagram) {
  const Look& look = item.look;
  if (is_sound(look.picture) || (in_diagram && look.material == Material::none && look.tint != Colour{})) {
    return {linear(look.tint)};
  }
  if (in_diagram) {
    return {linear(finish_of(item, false).colour) * linear(look.tint)};
  }
  const float tile = tile_of(item, figure);
  const Finish finish = finish_of(item, tile > 0);
  // Scenery is often built from flush pieces that should read as one.
  const float chance = static_cast<float>(chance_of(item) & 0xffU) / 127.5F - 1;
  const float shade = item.scenery ? 1 : 1 + variation * chance;
  return {shade * linear(finish.colour) * linear(look.tint), finish.gloss, tile, finish.substance};
}

Paint paint_of(const Light& light, const Item& bulb) {
  if (light.brightness <= 0) {
    return {0.5F * linear(bulb.look.tint), 1};
  }
  return {.colour = bulb_brightness * linear(light.colour), .substance = Substance::bulb};
}

}  // namespace pawl::render
