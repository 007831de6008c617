// Gains here set the balance between the sounds.
#include "sound/cues.hpp"

#include <algorithm>
#include <cmath>

#include "sound/clip.hpp"
#include "sound/materials.hpp"
#include "sound/surroundings.hpp"
#include "view/viewpoint.hpp"

namespace pawl::render::sound {
namespace {

/// In metres: the size for which sounds are synthesised.
constexpr float usual_size = 0.5F;
/// In newton seconds, for a gain of 1: a tonne that falls from a metre.
constexpr float full_impulse = 4500;
/// What is struck is the larger or is held fast, so it moves less than what strikes it.
constexpr float struck_share = 0.5F;
/// A blow sets ringing no more of a floor than this many times the size of what strikes it.
constexpr float struck_size = 2;

float size_of(const Item* item) {
  if (item == nullptr) {
    return usual_size;
  }
  const Bounds bounds = bounds_of(item->look.shape);
  return to_float(length(bounds.max - bounds.min)) / std::sqrt(3.0F);
}

/// A real body's pitch goes as 1 / size, which would take a pebble and a boulder out of hearing.
float pitch_for(float size) { return std::clamp(std::sqrt(usual_size / std::max(size, 0.001F)), 0.35F, 3.0F); }

Material material_of(const Item* item) { return item != nullptr ? item->look.material : Material::none; }

/// Grows as a root of the size, so that the loudest and the faintest can both be heard.
float swell(float size, float usual) { return std::sqrt(size / usual); }

class Composer {
 public:
  Composer(const Effect& effect, const Moment& moment)
      : effect_(effect),
        frame_(moment.current),
        source_(moment.find(effect.source)),
        struck_(effect.spot ? moment.find(effect.spot->item) : nullptr),
        size_(std::max(to_float(effect.size), 0.0F)) {}

  [[nodiscard]] std::vector<Cue> compose() const {
    switch (effect_.kind) {
      case Effect::Kind::impact:
        return impact();
      case Effect::Kind::slide:
        return slide();
      case Effect::Kind::footstep:
        return {tread(0.16F * swell(size_, 3), 1)};
      case Effect::Kind::landing:
        return {tread(0.4F * size_ / 5, 0.8F)};
      case Effect::Kind::shot:
        return {placed({Sound::bullet, material_of(struck_)}, 0.4F * std::min(swell(size_, 100), 1.5F))};
      case Effect::Kind::splash:
        return {placed({Sound::splash}, 0.5F * swell(size_ * size_of(source_), 3), pitch_for(size_of(source_)))};
      case Effect::Kind::blast:
        return {placed({Sound::boom}, 4 * swell(size_, 5), pitch_for(std::sqrt(size_ / 20)))};
      case Effect::Kind::shatter:
        return {placed({Sound::shatter, material_of(source_)}, swell(size_, 1), pitch_for(std::sqrt(size_ / 3)))};
      case Effect::Kind::teleport:
        return {placed({Sound::teleport}, 0.4F)};
      case Effect::Kind::gunfire:
        return {carried({Sound::gunshot}, 1.2F * swell(size_, 1), pitch_for(usual_size * size_))};
      case Effect::Kind::swing:
        return {carried({Sound::whoosh}, 0.35F, pitch_for(size_ / 3))};
      case Effect::Kind::door:
        return {carried({Sound::door}, 0.45F, std::clamp(std::sqrt(swell(size_, 1.5F)), 0.7F, 1.4F))};
      case Effect::Kind::pickup:
        return {carried({Sound::pickup}, 0.3F)};
      case Effect::Kind::hurt:
        return {carried({Sound::hurt}, 0.25F + 0.4F * std::min(size_, 1.0F))};
      case Effect::Kind::death:
        return {carried({Sound::death}, 0.6F)};
    }
    return {};
  }

 private:
  [[nodiscard]] Cue placed(Timbre timbre, float gain, float pitch = 1) const {
    Dice dice(static_cast<std::uint64_t>(effect_.source) + frame_.tick);
    timbre.take = static_cast<std::uint8_t>(dice.between(0, takes));
    return {timbre, gain, pitch, effect_.position};
  }

  [[nodiscard]] Cue carried(Timbre timbre, float gain, float pitch = 1) const {
    Cue cue = placed(timbre, gain, pitch);
    cue.carrier = effect_.source;
    return cue;
  }

  [[nodiscard]] Cue knock(const Item* item, float gain, float size) const {
    const ItemId id = item != nullptr ? item->id : effect_.source;
    // No two crates are quite alike.
    const float own_pitch = Dice(static_cast<std::uint64_t>(id)).between(0.95F, 1.05F);
    const Material material = material_of(item);
    Cue cue = placed({Sound::knock, material}, gain * loudness_of(material), pitch_for(size) * own_pitch);
    cue.carrier = id;
    return cue;
  }

  [[nodiscard]] std::vector<Cue> impact() const {
    const float gain = std::cbrt(size_ / full_impulse);
    const float size = size_of(source_);
    std::vector cues{knock(source_, gain, size)};
    if (struck_ != nullptr) {
      const float most = struck_size * size;
      cues.push_back(knock(struck_, struck_share * gain, struck_->scenery ? most : std::min(size_of(struck_), most)));
    }
    return cues;
  }

  /// Its pitch stays 1, so that each stretch lasts until the next.
  [[nodiscard]] std::vector<Cue> slide() const {
    const float gain = 0.14F * swell(size_, 1) * std::min(swell(size_of(source_), 1), 2.0F);
    const float octaves = std::log2(std::max(size_ / slowest_pace, 1.0F));
    const auto pace = static_cast<std::uint8_t>(std::min<long>(std::lround(octaves), paces - 1));
    const auto scrape = [&](const Item* item, float share) {
      return carried({Sound::scrape, material_of(item), pace}, share * gain * loudness_of(material_of(item)));
    };
    std::vector cues{scrape(source_, 1)};
    if (material_of(struck_) != material_of(source_)) {
      cues.push_back(scrape(struck_, struck_share));
    }
    return cues;
  }

  [[nodiscard]] Cue tread(float gain, float pitch) const {
    if (depth_at(frame_, effect_.position) > 0) {
      return carried({Sound::wade}, 2 * gain, pitch);
    }
    const bool in_grass = zone_at(frame_, Zone::Kind::grass, effect_.position) != nullptr;
    return carried(in_grass ? Timbre{Sound::rustle} : Timbre{Sound::step, material_of(struck_)}, gain, pitch);
  }

  const Effect& effect_;
  const Frame& frame_;
  const Item* source_;
  const Item* struck_;
  float size_;
};

}  // namespace

const Item* Moment::find(ItemId id) const {
  const Item* item = current.find(id);
  return item != nullptr ? item : previous.find(id);
}

Vector3 Moment::velocity_of(ItemId id) const {
  const Item* before = previous.find(id);
  const Item* now = current.find(id);
  if (before == nullptr || now == nullptr || current.tick <= previous.tick) {
    return {};
  }
  return (now->pose.position - before->pose.position) * (Fixed(current.tick_rate) / (current.tick - previous.tick));
}

std::vector<Cue> cues_of(const Effect& effect, const Moment& moment) { return Composer(effect, moment).compose(); }

}  // namespace pawl::render::sound
