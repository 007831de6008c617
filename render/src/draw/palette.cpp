#include "draw/palette.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace pawl::render {
namespace {

struct Finish {
  Colour colour;
  float gloss;
};

/// For things that move and say nothing about their looks.
constexpr std::array<Colour, 6> toy_colours{
    {{232, 122, 88}, {240, 190, 92}, {118, 178, 132}, {88, 156, 204}, {226, 214, 190}, {164, 132, 196}}};
constexpr Colour floor_colour{142, 148, 148};
constexpr Colour land_colour{128, 150, 112};
constexpr Colour wall_colour{196, 192, 184};
/// How much lighter or darker an item may be than its neighbours.
constexpr float variation = 0.13F;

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
      return {{142, 152, 168}, 0.9F};
    case Material::marble:
      return {{232, 228, 220}, 0.6F};
    case Material::glass:
      return {{150, 208, 218}, 1};
    case Material::brick:
      return {{186, 96, 72}, 0};
    case Material::wood:
      return {{208, 156, 96}, 0.1F};
    case Material::styrofoam:
      return {{244, 244, 238}, 0};
    case Material::none:
      break;
  }
  if (item.look.tint != Colour{}) {
    return {{245, 245, 245}, 0.4F};
  }
  if (std::holds_alternative<HeightField>(item.look.shape)) {
    return {land_colour, 0};
  }
  if (item.scenery) {
    return {is_floor ? floor_colour : wall_colour, 0};
  }
  return {toy_colours[(chance_of(item) >> 8U) % toy_colours.size()], 0.3F};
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
  return {shade * linear(finish.colour) * linear(look.tint), finish.gloss, tile};
}

}  // namespace pawl::render
