#include "draw/gunplay.hpp"

#include <algorithm>
#include <cmath>

namespace pawl::render {
namespace {

/// In metres. Cracks in glass reach farther than soot does.
constexpr float soot_radius = 0.07F;
constexpr float crack_radius = 0.16F;
/// In seconds, at the end of a mark's life.
constexpr float mark_fading = 3;

constexpr std::size_t most_casings = 48;
/// Larger than life, so that it can be seen from behind a player.
constexpr Cylinder casing{0.011_fx, 0.06_fx};
const Paint brass{{0.9F, 0.6F, 0.18F}, 0.75F, 0, Substance::metal};
/// In metres: from the muzzle back to where casings come out, and the farthest that one falls to a floor.
constexpr float breech = 0.4F;
constexpr float longest_drop = 20;
constexpr float fall_rate = 9.81F;
/// The share of its speed that a casing keeps at each of its bounces.
constexpr float rebound = 0.35F;
constexpr int bounces = 3;

struct Tumble {
  float height;
  /// How long it would have taken at its first speed to come this far. It stands still once the casing does.
  float progress;
};

/// For something that is thrown up from `height` above a floor.
Tumble tumble(float height, float rise, float age) {
  float progress = 0;
  float pace = 1;
  for (int flight = 0; flight <= bounces; ++flight) {
    const float landing_speed = std::sqrt(rise * rise + 2 * fall_rate * height);
    const float lasts = (rise + landing_speed) / fall_rate;
    if (age < lasts) {
      return {height + (rise - 0.5F * fall_rate * age) * age, progress + pace * age};
    }
    age -= lasts;
    progress += pace * lasts;
    pace *= rebound;
    height = 0;
    rise = rebound * landing_speed;
  }
  return {0, progress};
}

Item casing_of(Props props, const AgedEffect& aged) {
  const std::uint64_t bits = static_cast<std::uint64_t>(aged.effect.source) + scramble(aged.tick);
  const glm::vec3 aim = to_float(aged.effect.direction);
  const float heading = std::atan2(aim.x, -aim.z) + chance_from(bits) - 0.3F;
  const glm::vec3 velocity = (1 + 0.7F * chance_from(bits + 1)) * glm::vec3(std::cos(heading), 0, std::sin(heading));
  const Vector3 start = aged.effect.position - to_fixed(breech * aim);

  // It lands on what is under the place that it reaches in half a second.
  const float open_share = clear_share(props, start, velocity);
  const Vector3 above = start + to_fixed(std::min(0.5F, 0.9F * open_share) * velocity);
  const float drop = longest_drop * clear_share(props, above, {0, -longest_drop, 0});
  const auto [height, progress] = tumble(drop, 1.5F + chance_from(bits + 2), aged.age);
  const glm::vec3 shift = std::min(progress, 0.9F * open_share) * velocity + glm::vec3(0, height - drop, 0);
  const Quaternion spin = Quaternion::from_axis_angle({0, 1, 0}, to_fixed(heading + 14 * progress));
  const Quaternion tilt = Quaternion::from_axis_angle({1, 0, 0}, pi / 2 + to_fixed(3 * height));
  return {.look = {.shape = casing}, .pose = {start + to_fixed(shift) + Vector3{0, casing.radius, 0}, spin * tilt}};
}

}  // namespace

std::vector<Mark> marks_of(Props props, std::span<const AgedEffect> effects, const Viewpoint& view) {
  std::vector<Mark> marks;
  for (const auto& [effect, age, tick] : effects) {
    const Prop* prop = leaves_mark(effect) ? find_prop(props, effect.spot->item) : nullptr;
    if (prop == nullptr || effect.spot->normal == Vector3{}) {
      continue;
    }
    const bool is_brittle = prop->item->look.material == Material::glass;
    const float radius = std::min(is_brittle ? crack_radius : soot_radius, 0.25F * prop->radius());
    const Mark mark{.item_offset = view.offset_of(prop->centre),
                    .radius = radius,
                    .item_rotation = {prop->rotation.x, prop->rotation.y, prop->rotation.z, prop->rotation.w},
                    .point = to_float(effect.spot->point) - prop->figure.centre,
                    .chance = chance_from(static_cast<std::uint64_t>(effect.source) + scramble(tick)),
                    .normal = normalize(to_float(effect.spot->normal)),
                    .opacity = std::min((effect_seconds - age) / mark_fading, 1.0F),
                    .extent = prop->figure.half_size + 0.1F * radius,
                    .is_brittle = is_brittle ? 1.0F : 0.0F};
    if (view.sees(mark.item_offset + prop->rotation * mark.point, 2 * radius)) {
      marks.push_back(mark);
    }
  }
  return marks;
}

void add_casings(Props props, std::span<const AgedEffect> effects, std::vector<Trimming>& trimmings) {
  std::size_t count = 0;
  for (const AgedEffect& aged : effects) {
    if (aged.effect.kind == Effect::Kind::gunfire && ++count <= most_casings) {
      trimmings.push_back({casing_of(props, aged), brass});
    }
  }
}

}  // namespace pawl::render
