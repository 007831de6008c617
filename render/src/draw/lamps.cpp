#include "draw/lamps.hpp"

#include <algorithm>
#include <optional>
#include <tuple>

#include "draw/palette.hpp"

namespace pawl::render {
namespace {

const glm::vec3 flash_colour{1, 0.52F, 0.18F};
/// In seconds.
constexpr float blast_flash = 0.55F;
constexpr float muzzle_flash = 0.06F;
/// A blast lights from above its centre, which may lie in the floor, by this share of its radius.
constexpr Fixed blast_lift = 0.12_fx;

std::optional<Lamp> flash_of(const AgedEffect& aged, bool guns_flash, const Viewpoint& view) {
  const auto& [effect, age, tick] = aged;
  const auto flash = [&](const Vector3& position, float range, float brightness) {
    const std::uint64_t key = scramble(static_cast<std::uint64_t>(aged.effect.source) + scramble(aged.tick));
    return Lamp{key, position, view.offset_of(position), range, brightness * flash_colour, true};
  };
  if (effect.kind == Effect::Kind::blast && age < blast_flash) {
    const float left = 1 - age / blast_flash;
    return flash(effect.position + Vector3{0, blast_lift * effect.size, 0}, 2.5F * to_float(effect.size),
                 14 * left * left);
  }
  if (effect.kind == Effect::Kind::gunfire && guns_flash && age < muzzle_flash) {
    return flash(effect.position, 6, 3);
  }
  return std::nullopt;
}

}  // namespace

const Light* light_of(const Frame& frame, const Item& item) {
  const auto found = std::ranges::lower_bound(frame.lights, item.id, {}, &Light::id);
  return found != frame.lights.end() && found->id == item.id ? &*found : nullptr;
}

std::vector<Lamp> lamps_of(const Frame& frame, std::span<const AgedEffect> effects, bool guns_flash,
                           const Viewpoint& view) {
  std::vector<Lamp> lamps;
  for (const Light& light : frame.lights) {
    if (light.brightness > 0) {
      lamps.push_back({static_cast<std::uint64_t>(light.id), light.position, view.offset_of(light.position),
                       to_float(light.range), to_float(light.brightness) * linear(light.colour)});
    }
  }
  for (const AgedEffect& aged : effects) {
    if (const std::optional<Lamp> flash = flash_of(aged, guns_flash, view)) {
      lamps.push_back(*flash);
    }
  }
  std::erase_if(lamps, [&](const Lamp& lamp) { return lamp.range <= 0 || !view.sees(lamp.offset, lamp.range); });
  std::ranges::sort(lamps, {}, [](const Lamp& lamp) { return std::tuple(length(lamp.offset) / lamp.range, lamp.key); });
  lamps.erase(lamps.begin() + static_cast<std::ptrdiff_t>(std::min(lamps.size(), max_lamps)), lamps.end());
  return lamps;
}

}  // namespace pawl::render
