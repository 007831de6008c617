#include "draw/sprites.hpp"

#include <algorithm>
#include <glm/exponential.hpp>

namespace pawl::render {
namespace {

Sprite glow_of(const Lamp& lamp) {
  const float strongest = std::max({lamp.colour.x, lamp.colour.y, lamp.colour.z, 1e-6F});
  return {.offset = lamp.offset,
          .radius = std::min(0.08F * lamp.range, 0.7F),
          .colour = sqrt(lamp.colour / strongest),
          .opacity = std::min(2 * strongest, 1.0F),
          .trail = glm::vec3(0),
          .form = static_cast<float>(Form::glow)};
}

}  // namespace

std::vector<Sprite> sprites_of(std::span<const Lamp> lamps, std::span<const AgedEffect> effects,
                               const Viewpoint& view) {
  std::vector<Sprite> sprites;
  for (const Lamp& lamp : lamps) {
    if (!lamp.is_flash) {
      sprites.push_back(glow_of(lamp));
    }
  }
  for (const AgedEffect& aged : effects) {
    add_burst(aged, view, sprites);
  }
  std::erase_if(sprites,
                [&](const Sprite& sprite) { return !view.sees(sprite.offset, sprite.radius + length(sprite.trail)); });
  // Fire shines through the smoke around it.
  std::ranges::sort(sprites, {}, [](const Sprite& sprite) {
    return (sprite.form < static_cast<float>(Form::puff) ? sprite.radius : 0) - length(sprite.offset);
  });
  return sprites;
}

}  // namespace pawl::render
