// What each kind of effect looks like. Lengths are in metres and times in seconds.
#include <algorithm>
#include <cmath>
#include <numbers>

#include "draw/palette.hpp"
#include "draw/sprites.hpp"

namespace pawl::render {
namespace {

const glm::vec3 fire{1, 0.62F, 0.16F};
const glm::vec3 spark{1, 0.8F, 0.4F};
const glm::vec3 smoke{0.24F, 0.23F, 0.22F};
const glm::vec3 dust{0.8F, 0.77F, 0.71F};
const glm::vec3 spray{0.93F, 0.97F, 1};
const glm::vec3 portal{0.65F, 0.35F, 1};
const glm::vec3 harm{0.9F, 0.12F, 0.08F};
const glm::vec3 upwards{0, 1, 0};
constexpr float turn = 2 * std::numbers::pi_v<float>;
constexpr float gravity = 9.81F;
/// In metres a second. Gentler splashes, hits and landings raise nothing.
constexpr float least_speed = 1;
/// In newton seconds: 100 kg at 3 m/s. Lighter impacts raise no dust.
constexpr float least_impulse = 300;
/// What flies is drawn out over this long, as by a camera's shutter.
constexpr float shutter = 0.012F;

/// Bits that fly apart, and fall.
struct Shower {
  int count;
  Form form;
  glm::vec3 colour;
  float radius;
  float speed;
  float life;
  /// Added to a direction of unit length that is chosen by chance.
  glm::vec3 bias{0};
};

/// One effect at one moment.
class Burst {
 public:
  Burst(const AgedEffect& aged, const Viewpoint& view, std::vector<Sprite>& sprites)
      : sprites_(sprites),
        centre_(view.offset_of(aged.effect.position)),
        direction_(to_float(aged.effect.direction)),
        size_(to_float(aged.effect.size)),
        age_(aged.age),
        bits_(static_cast<std::uint64_t>(aged.effect.source) + scramble(aged.tick)) {}

  void draw(Effect::Kind kind) {
    switch (kind) {
      case Effect::Kind::shot:
        return shot();
      case Effect::Kind::splash:
        return splash();
      case Effect::Kind::blast:
        return blast();
      case Effect::Kind::shatter:
        return cloud(7, Form::puff, dust, std::min(size_, 3.0F), 0.6F, 0.4F);
      case Effect::Kind::teleport:
        swell(Form::glow, portal, 1.8F * size_, 0.5F);
        shower({14, Form::glow, portal, 0.08F * size_, 4 * size_, 0.6F, upwards});
        return swell(Form::ring, portal, 2 * size_, 0.7F);
      case Effect::Kind::landing:
        return swell(Form::ring, dust, size_ > 2 * least_speed ? std::min(0.15F * size_, 1.5F) : 0, 0.4F);
      case Effect::Kind::impact:
        return cloud(size_ > least_impulse ? 3 : 0, Form::puff, dust, std::min(0.04F * std::cbrt(size_), 0.6F), 0.5F,
                     0.25F);
      case Effect::Kind::gunfire:
        return gunfire();
      case Effect::Kind::swing:
        return swing();
      case Effect::Kind::pickup:
        swell(Form::ring, spark, 0.8F, 0.4F);
        return shower({12, Form::glow, spark, 0.07F, 2.2F, 0.6F, 1.2F * upwards});
      case Effect::Kind::hurt:
        return shower({8, Form::drop, harm, 0.03F, 2.5F, 0.35F, 0.5F * (upwards + direction_)});
      case Effect::Kind::death:
        return swell(Form::ring, harm, 1.3F, 0.6F);
      case Effect::Kind::slide:
      case Effect::Kind::footstep:
      case Effect::Kind::door:
        return;
    }
  }

 private:
  void shot() {
    const float reach = size_ > least_speed ? std::min(0.05F * std::sqrt(size_), 0.3F) : 0;
    cloud(2, Form::puff, dust, reach, 0.5F, 0.5F);
    swell(Form::glow, spark, 1.5F * reach, 0.1F);
    shower({7, Form::glow, spark, 0.08F * reach, 13 * reach, 0.3F, 0.5F * upwards - 0.8F * direction_});
  }

  void gunfire() {
    const float length = 0.2F * std::sqrt(std::clamp(size_, 0.0F, 4.0F));
    const float opacity = std::min(3 - age_ / 0.025F, 1.0F);
    add(Form::flame, spark, length * direction_, 0.6F * length, opacity, 0.9F * length * direction_);
    add(Form::glow, fire, 0.5F * length * direction_, 2 * length, 0.8F * opacity);
    centre_ += 2 * length * growth(0.6F) * direction_;
    cloud(3, Form::puff, dust, length, 0.6F, 0.22F);
  }

  /// A level arc, whose bright end sweeps from right to left.
  void swing() {
    constexpr int pieces = 12;
    const float heading = std::atan2(direction_.x, direction_.z);
    const float reach = 0.8F * std::min(size_, 5.0F);
    for (int piece = 0; piece < pieces; ++piece) {
      const float share = static_cast<float>(piece) / (pieces - 1);
      const float since = age_ - 0.08F * share;
      const float angle = heading + 2 * share - 1;
      const glm::vec3 way = reach * glm::vec3(std::sin(angle), 0, std::cos(angle));
      add(Form::drop, spray, way, 0.03F * reach, since >= 0 ? 0.6F - 4 * since : 0, 0.14F * cross(upwards, way));
    }
  }

  void splash() {
    const float speed = size_ > least_speed ? std::min(size_, 8.0F) : 0;
    const float root = std::sqrt(speed);
    add(Form::ring, spray, glm::vec3(0), 0.45F * root * growth(1.5F), 0.6F - 0.5F * age_);
    // A crown of spray, which rises and sinks back.
    const float crown = std::max(0.3F * speed * age_ - 0.5F * gravity * age_ * age_, 0.0F);
    for (int jet = 0; jet < 14; ++jet) {
      const glm::vec3 outwards = level_way();
      const glm::vec3 reach = (0.6F + chance()) * crown * (upwards + 0.45F * outwards);
      add(Form::puff, spray, 0.14F * root * outwards + reach, crown > 0 ? 0.06F * root : 0, 0.7F - age_, 1.2F * reach);
    }
    for (int drop = 0; drop < 110; ++drop) {
      const glm::vec3 outwards = level_way();
      const float spread = chance();
      const glm::vec3 launch = root * (0.15F + 0.7F * spread) * outwards + (0.25F + 0.45F * chance()) * speed * upwards;
      const glm::vec3 shift = 0.15F * root * outwards + (launch - 0.5F * gravity * age_ * upwards) * age_;
      const float radius = shift.y > 0 ? (0.011F - 0.007F * spread) * root : 0;
      add(Form::drop, spray, shift, radius, 0.9F, shutter * (launch - gravity * age_ * upwards));
    }
    // Air is dragged down, and rises again.
    for (int bubble = 0; bubble < 40; ++bubble) {
      const glm::vec3 outwards = level_way();
      const float fatness = chance();
      const float depth = (0.05F + 0.2F * chance()) * speed * std::min(4 * age_, 1.0F) - (0.5F + 0.4F * fatness) * age_;
      const float away = 0.3F * root * chance() + 0.03F * std::sin(9 * age_ + 20 * fatness);
      const float radius = depth > 0 ? (0.006F + 0.016F * fatness * fatness) * root : 0;
      add(Form::bubble, spray, away * outwards - depth * upwards, radius, std::min(longest_burst - age_, 0.9F));
    }
  }

  void blast() {
    cloud(12, Form::puff, smoke, 0.45F * size_, 2.5F, std::min(5 * age_, 0.9F));
    cloud(11, Form::flame, fire, 0.42F * size_, 0.6F, 1.7F);
    swell(Form::glow, fire, size_, 0.35F);
    swell(Form::ring, dust, 1.2F * size_, 0.45F);
    shower({30, Form::glow, spark, 0.014F * size_, 3.5F * size_, 0.9F, 0.7F * upwards});
  }

  /// Grows quickly and then slowly, to 1 at the end of its life.
  [[nodiscard]] float growth(float life) const { return 1 - 0.7F * std::pow(1 - std::min(age_ / life, 1.0F), 5.0F); }

  void swell(Form form, glm::vec3 colour, float radius, float life) {
    add(form, colour, glm::vec3(0), radius * growth(life), 1 - age_ / life);
  }

  /// It spreads to about `reach`, and drifts up.
  void cloud(int count, Form form, glm::vec3 colour, float reach, float life, float opacity) {
    for (int puff = 0; puff < count; ++puff) {
      const glm::vec3 way = any_way() + (0.4F + 1.3F * age_ / life) * upwards;
      const float spread = (0.3F + 0.5F * chance()) * reach * growth(life);
      add(form, colour, spread * way, 0.7F * reach * growth(life), opacity * (1 - age_ / life));
    }
  }

  void shower(const Shower& bits) {
    for (int bit = 0; bit < bits.count; ++bit) {
      const glm::vec3 way = any_way() + bits.bias;
      const glm::vec3 launch = bits.speed * (0.3F + 0.7F * chance()) * way;
      const glm::vec3 fall = gravity * age_ * upwards;
      add(bits.form, bits.colour, (launch - 0.5F * fall) * age_, bits.radius, 2 - 2 * age_ / bits.life,
          shutter * (launch - fall));
    }
  }

  void add(Form form, glm::vec3 colour, glm::vec3 shift, float radius, float opacity, glm::vec3 trail = glm::vec3(0)) {
    const float twist = chance();
    if (radius > 0 && opacity > 0) {
      sprites_.push_back(
          {centre_ + shift, radius, colour, std::min(opacity, 1.0F), trail, static_cast<float>(form) + twist});
    }
  }

  /// From 0 to 1, in a sequence that is the same at every age.
  float chance() { return chance_from(bits_ += 0x9e37'79b9'7f4a'7c15U); }

  glm::vec3 level_way() {
    const float around = turn * chance();
    return {std::cos(around), 0, std::sin(around)};
  }

  glm::vec3 any_way() {
    const float up = 2 * chance() - 1;
    return std::sqrt(1 - up * up) * level_way() + up * upwards;
  }

  std::vector<Sprite>& sprites_;
  glm::vec3 centre_;
  glm::vec3 direction_;
  float size_;
  float age_;
  std::uint64_t bits_;
};

}  // namespace

void add_burst(const AgedEffect& aged, const Viewpoint& view, std::vector<Sprite>& sprites) {
  if (aged.age < longest_burst) {
    Burst(aged, view, sprites).draw(aged.effect.kind);
  }
}

}  // namespace pawl::render
