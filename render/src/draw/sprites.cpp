#include "draw/sprites.hpp"

#include <algorithm>
#include <cmath>
#include <glm/exponential.hpp>
#include <numbers>

#include "draw/palette.hpp"

namespace pawl::render {
namespace {

const glm::vec3 fire{1, 0.6F, 0.15F};
const glm::vec3 spark{1, 0.85F, 0.45F};
const glm::vec3 smoke{0.3F, 0.29F, 0.28F};
const glm::vec3 dust{0.85F, 0.82F, 0.76F};
const glm::vec3 spray{0.93F, 0.97F, 1};
const glm::vec3 portal{0.65F, 0.35F, 1};
constexpr float turn = 2 * std::numbers::pi_v<float>;
constexpr float gravity = 9.81F;
/// In seconds.
constexpr float flash_time = 0.3F;
/// In metres a second. Gentler splashes, hits and landings raise nothing.
constexpr float least_speed = 1;

/// One effect at one moment. Lengths are in metres and times in seconds.
class Burst {
 public:
  Burst(const AgedEffect& aged, const Viewpoint& view, std::vector<Sprite>& sprites)
      : sprites_(sprites),
        centre_(view.offset_of(aged.effect.position)),
        size_(to_float(aged.effect.size)),
        age_(aged.age),
        bits_(static_cast<std::uint64_t>(aged.effect.source)) {}

  void draw(Effect::Kind kind) {
    switch (kind) {
      case Effect::Kind::shot:
        return shot();
      case Effect::Kind::splash:
        return splash();
      case Effect::Kind::blast:
        return blast();
      case Effect::Kind::shatter:
        return puffs(7, dust, std::min(size_, 3.0F), 0.6F, 0.55F);
      case Effect::Kind::teleport:
        swell(Form::glow, portal, 1.8F * size_, 0.5F);
        return swell(Form::ring, portal, 2 * size_, 0.7F);
      case Effect::Kind::landing:
        return swell(Form::ring, dust, size_ > 2 * least_speed ? std::min(0.15F * size_, 1.5F) : 0, 0.4F);
      default:
        return;
    }
  }

 private:
  void shot() {
    const float reach = size_ > least_speed ? std::min(0.05F * std::sqrt(size_), 0.4F) : 0;
    puffs(1, dust, reach, 0.4F, 0.6F);
    swell(Form::glow, spark, 1.5F * reach, 0.12F);
  }

  void splash() {
    const float speed = size_ > least_speed ? std::min(size_, 8.0F) : 0;
    swell(Form::ring, spray, 0.7F * std::sqrt(speed), longest_effect);
    for (int drop = 0; drop < 28; ++drop) {
      const float around = turn * chance();
      const float outwards = std::sqrt(speed) * (0.2F + 0.6F * chance());
      const float rise = (0.3F + 0.3F * chance()) * speed * age_ - 0.5F * gravity * age_ * age_;
      const glm::vec3 way = (0.3F + outwards * age_) * glm::vec3(std::cos(around), 0, std::sin(around));
      add(Form::puff, spray, way + glm::vec3(0, rise, 0), rise > 0 ? 0.04F * std::sqrt(speed) : 0, 0.9F);
    }
  }

  void blast() {
    const glm::vec3 cooling = mix(fire, smoke, glm::smoothstep(0.1F, 0.5F, age_));
    puffs(14, cooling, 0.45F * size_, longest_effect, 0.85F);
    swell(Form::glow, fire, 0.9F * size_, flash_time);
    swell(Form::ring, dust, size_, 0.45F);
  }

  /// Grows quickly and then slowly, to 1 at the end of its life.
  [[nodiscard]] float growth(float life) const { return 1 - 0.7F * std::pow(1 - std::min(age_ / life, 1.0F), 3.0F); }

  void swell(Form form, glm::vec3 colour, float radius, float life) {
    add(form, colour, glm::vec3(0), radius * growth(life), 1 - age_ / life);
  }

  /// A cloud that spreads to about `reach`, and drifts up.
  void puffs(int count, glm::vec3 colour, float reach, float life, float opacity) {
    for (int puff = 0; puff < count; ++puff) {
      const float around = turn * chance();
      const float up = 1.3F * chance() - 0.3F;
      const glm::vec3 way =
          glm::vec3(std::cos(around), 0, std::sin(around)) * std::sqrt(1 - up * up) + glm::vec3(0, up + age_ / life, 0);
      const float spread = (0.3F + 0.5F * chance()) * reach * growth(life);
      add(Form::puff, colour, spread * way, 0.65F * reach * growth(life), opacity * (1 - age_ / life));
    }
  }

  void add(Form form, glm::vec3 colour, glm::vec3 shift, float radius, float opacity) {
    const float twist = turn * chance();
    if (radius > 0 && opacity > 0) {
      sprites_.push_back({centre_ + shift, radius, colour, opacity, static_cast<float>(form), twist});
    }
  }

  /// From 0 to 1, in a sequence that is the same at every age.
  float chance() { return static_cast<float>(scramble(bits_ += 0x9e37'79b9'7f4a'7c15U) >> 48U) / 65536; }

  std::vector<Sprite>& sprites_;
  glm::vec3 centre_;
  float size_;
  float age_;
  std::uint64_t bits_;
};

Sprite glow_of(const Lamp& lamp) {
  const float strongest = std::max({lamp.colour.x, lamp.colour.y, lamp.colour.z, 1e-6F});
  return {.offset = lamp.offset,
          .radius = std::min(0.07F * lamp.range, 0.7F),
          .colour = sqrt(lamp.colour / strongest),
          .opacity = std::min(2 * strongest, 1.0F),
          .form = static_cast<float>(Form::glow),
          .twist = 0};
}

}  // namespace

std::vector<Sprite> sprites_of(std::span<const Lamp> lamps, std::span<const AgedEffect> effects,
                               const Viewpoint& view) {
  std::vector<Sprite> sprites(lamps.size());
  std::ranges::transform(lamps, sprites.begin(), glow_of);
  for (const AgedEffect& aged : effects) {
    Burst(aged, view, sprites).draw(aged.effect.kind);
  }
  std::erase_if(sprites, [&](const Sprite& sprite) { return !view.sees(sprite.offset, sprite.radius); });
  // A glow shines through the smoke around it.
  std::ranges::sort(sprites, {}, [](const Sprite& sprite) {
    return (sprite.form == static_cast<float>(Form::glow) ? sprite.radius : 0) - length(sprite.offset);
  });
  return sprites;
}

void add_flashes(std::span<const AgedEffect> effects, const Viewpoint& view, std::vector<Lamp>& lamps) {
  for (const auto& [effect, age] : effects) {
    if (effect.kind == Effect::Kind::blast && effect.size > 0 && age < flash_time) {
      const float brightness = 5 * (1 - age / flash_time);
      lamps.push_back({view.offset_of(effect.position), 2 * to_float(effect.size), brightness * fire * fire});
    }
  }
}

}  // namespace pawl::render
