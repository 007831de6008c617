#include "motion/effects.hpp"

#include <bit>

#include "motion/carriers.hpp"
#include "motion/coding.hpp"
#include "motion/sections.hpp"

namespace pawl::replay {
namespace {

using EffectSteps = EffectTrack::Steps;

/// Steps of about a millimetre, and for what is rough, of 6 cm.
constexpr int fine_effect_bits = 10;
constexpr int rough_effect_bits = 4;
/// A rough size keeps four significant bits, so that it is within 1/16 of itself at any scale.
constexpr int size_bits = 4;
constexpr std::uint64_t sizes_in_an_octave = 1U << (size_bits - 1);

// Where each part begins in the steps.
constexpr std::size_t size_at = 3;
constexpr std::size_t direction_at = 4;
constexpr std::size_t point_at = 7;
constexpr std::size_t normal_at = 10;

/// Which parts an effect has, and how precise they are.
struct EffectForm {
  std::uint64_t kind = 0;
  bool rough = false;
  bool aimed = false;
  bool has_spot = false;
  /// Without one, the spot is where the effect is.
  bool has_point = false;

  static EffectForm from(std::uint64_t number) {
    return {number >> 4, (number & 1) != 0, (number & 2) != 0, (number & 4) != 0, (number & 8) != 0};
  }
  [[nodiscard]] std::uint64_t number() const {
    return kind << 4 | (rough ? 1U : 0U) | (aimed ? 2U : 0U) | (has_spot ? 4U : 0U) | (has_point ? 8U : 0U);
  }
  [[nodiscard]] int bits() const { return rough ? rough_effect_bits : fine_effect_bits; }
  [[nodiscard]] bool has(std::size_t step) const {
    return step < direction_at || (step < point_at ? aimed : (step < normal_at ? has_point : has_spot));
  }
};

/// These come by the thousand, and leave no mark.
bool is_rough(Effect::Kind kind) {
  return kind == Effect::Kind::impact || kind == Effect::Kind::slide || kind == Effect::Kind::footstep;
}

std::uint64_t rough_size_steps(Fixed size) {
  const auto raw = static_cast<std::uint64_t>(std::max(size, Fixed{}).raw());
  const auto shift = static_cast<unsigned>(std::max(64 - std::countl_zero(raw) - size_bits, 0));
  return shift * sizes_in_an_octave + (((raw << 1 >> shift) + 1) >> 1);
}

Fixed rough_size(std::uint64_t steps) {
  const std::uint64_t shift = std::max<std::uint64_t>(steps / sizes_in_an_octave, 1) - 1;
  return shift > 63 - size_bits
             ? Fixed::max()
             : Fixed::from_raw(static_cast<std::int64_t>((steps - shift * sizes_in_an_octave) << shift));
}

void put_vector(EffectSteps& steps, std::size_t at, const Vector3& vector, int bits) {
  for (const Fixed value : {vector.x, vector.y, vector.z}) {
    steps[at++] = static_cast<std::uint64_t>(to_steps(value, bits));
  }
}

Vector3 vector_at(const EffectSteps& steps, std::size_t at, int bits) {
  const auto value = [&](std::size_t axis) { return from_steps(static_cast<std::int64_t>(steps[at + axis]), bits); };
  return {value(0), value(1), value(2)};
}

Pose pose_of(ItemId id, const ItemPlaces& places) {
  const std::size_t place = place_of(id, places.items);
  return place < places.items.size() ? places.tracks[place].pose() : Pose{};
}

void write_item_id(ByteWriter& writer, ItemId id, ItemId& last_absent, const ItemPlaces& places) {
  const std::size_t place = place_of(id, places.items);
  writer.number(place < places.items.size() ? place + 1 : 0);
  if (place == places.items.size()) {
    write_change(writer, static_cast<std::uint64_t>(std::exchange(last_absent, id)), static_cast<std::uint64_t>(id));
  }
}

ItemId read_item_id(ByteReader& reader, ItemId& last_absent, const ItemPlaces& places) {
  if (const std::size_t number = reader.number_up_to(places.items.size()); number != 0) {
    return places.items[number - 1].id;
  }
  return last_absent = ItemId{read_change(reader, static_cast<std::uint64_t>(last_absent))};
}

EffectForm form_of(const Effect& effect, const ItemPlaces& places) {
  EffectForm form{.kind = static_cast<std::uint8_t>(effect.kind),
                  .rough = is_rough(effect.kind),
                  .aimed = effect.direction != Vector3{},
                  .has_spot = effect.spot.has_value()};
  if (effect.spot) {
    const Vector3 point = transform(pose_of(effect.spot->item, places), effect.spot->point);
    form.has_point = !form.rough || length(point - effect.position) > from_steps(1, rough_effect_bits);
  }
  return form;
}

EffectSteps steps_of(const Effect& effect, const EffectForm& form, const ItemPlaces& places) {
  EffectSteps steps{};
  put_vector(steps, 0, effect.position - pose_of(effect.source, places).position, form.bits());
  steps[size_at] =
      form.rough ? rough_size_steps(effect.size) : static_cast<std::uint64_t>(to_steps(effect.size, form.bits()));
  put_vector(steps, direction_at, effect.direction, form.bits());
  if (effect.spot) {
    put_vector(steps, point_at, effect.spot->point, form.bits());
    put_vector(steps, normal_at, effect.spot->normal, form.bits());
  }
  return steps;
}

Effect effect_of(const EffectSteps& steps, const EffectForm& form, ItemId source, ItemId hit,
                 const ItemPlaces& places) {
  const int bits = form.bits();
  Effect effect{
      .kind = static_cast<Effect::Kind>(form.kind),
      .source = source,
      .position = pose_of(source, places).position + vector_at(steps, 0, bits),
      .size = form.rough ? rough_size(steps[size_at]) : from_steps(static_cast<std::int64_t>(steps[size_at]), bits),
      .direction = normalized(vector_at(steps, direction_at, bits))};
  if (form.has_spot) {
    const Pose pose = pose_of(hit, places);
    effect.spot = {.item = hit,
                   .point = form.has_point ? vector_at(steps, point_at, bits)
                                           : rotate(inverse(pose.rotation), effect.position - pose.position),
                   .normal = normalized(vector_at(steps, normal_at, bits))};
  }
  return effect;
}

}  // namespace

void EffectTrack::write(ByteWriter& writer, const std::vector<Effect>& effects, const ItemPlaces& places) {
  writer.number(effects.size());
  Memory this_frame;
  ItemId last_absent{};
  for (const Effect& effect : effects) {
    const EffectForm form = form_of(effect, places);
    writer.number(form.number());
    write_item_id(writer, effect.source, last_absent, places);
    if (effect.spot) {
      write_item_id(writer, effect.spot->item, last_absent, places);
    }
    const Memory::key_type key{form.number(), effect.source};
    const Steps predicted = predict(key);
    const Steps& steps = this_frame[key] = steps_of(effect, form, places);
    for (std::size_t step = 0; step < steps.size(); ++step) {
      if (form.has(step)) {
        write_change(writer, predicted[step], steps[step]);
      }
    }
  }
  last_frame_ = std::move(this_frame);
}

std::vector<Effect> EffectTrack::read(ByteReader& reader, const ItemPlaces& places) {
  std::vector<Effect> effects;
  Memory this_frame;
  ItemId last_absent{};
  for (std::size_t left = reader.empty() ? 0 : reader.count(max_items); left > 0; --left) {
    const EffectForm form = EffectForm::from(reader.number());
    const ItemId source = read_item_id(reader, last_absent, places);
    const ItemId hit = form.has_spot ? read_item_id(reader, last_absent, places) : ItemId{};
    const Memory::key_type key{form.number(), source};
    Steps& steps = this_frame[key] = predict(key);
    for (std::size_t step = 0; step < steps.size(); ++step) {
      if (form.has(step)) {
        steps[step] = read_change(reader, steps[step]);
      }
    }
    if (form.kind <= static_cast<std::uint8_t>(Effect::Kind::death)) {
      effects.push_back(effect_of(steps, form, source, hit, places));
    }
  }
  last_frame_ = std::move(this_frame);
  return effects;
}

EffectSteps EffectTrack::predict(const Memory::key_type& key) const {
  const auto found = last_frame_.find(key);
  return found != last_frame_.end() ? found->second : Steps{};
}

}  // namespace pawl::replay
