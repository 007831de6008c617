#include "water/pool.hpp"

#include "geometry/describe.hpp"
#include "numbers/algebra.hpp"
#include "pawl/sim/fields.hpp"
#include "tuning.hpp"
#include "water/water_tuning.hpp"

namespace pawl {
namespace {

/// Decimals that meet a limit exactly may round to either side of it.
constexpr Fixed rounding = Fixed::from_raw(16);

void check_roughly_between(const char* key, Fixed value, Fixed least, Fixed most, const char* unit = "") {
  if (value + rounding < least || value - rounding > most) {
    throw DefinitionError(key, "must be from " + brief(least) + " to " + brief(most) + unit + ", not " + brief(value));
  }
}

void check_region(const WaterDef& definition) {
  for (int axis = 0; axis < 3; ++axis) {
    check_roughly_between("min", definition.min[axis], -limits::position, limits::position, " m");
    check_roughly_between("max", definition.max[axis], -limits::position, limits::position, " m");
    const Fixed size = definition.max[axis] - definition.min[axis];
    if (size + rounding < limits::smallest_pool || size - rounding > limits::largest_pool) {
      throw DefinitionError("max", "must be from " + brief(limits::smallest_pool) + " to " +
                                       brief(limits::largest_pool) + " m beyond min in " + "xyz"[axis] + ", not " +
                                       brief(size));
    }
  }
}

void check_wave(const Wave& wave) {
  check_roughly_between("length", wave.length, limits::shortest_wave, limits::longest_wave, " m");
  check_roughly_between("amplitude", wave.amplitude, 0, wave.length / limits::wave_length_in_amplitudes,
                        " m, a tenth of the wave's length");
  if (wave.direction.y != 0 || wave.direction == Vector3{}) {
    throw DefinitionError("direction", "must be level and not 0, such as [1, 0, 0]");
  }
}

void check_waves(const WaterDef& definition) {
  if (definition.waves.size() > limits::waves_of_a_pool) {
    throw DefinitionError("waves", "number more than " + std::to_string(limits::waves_of_a_pool));
  }
  Fixed trough;
  for (std::size_t index = 0; index < definition.waves.size(); ++index) {
    try {
      check_wave(definition.waves[index]);
    } catch (DefinitionError& error) {
      error.part = index;
      throw;
    }
    trough += definition.waves[index].amplitude;
  }
  if (trough > definition.max.y - definition.min.y) {
    throw DefinitionError("waves", "have amplitudes that add up to " + brief(trough) + " m, more than the depth");
  }
}

/// Of a wave in deep water, in radians a second.
Fixed frequency_of(Fixed wave_number, const WorldDef& world) { return sqrt(abs(world.gravity.y) * wave_number); }

Train train_of(const Wave& wave, const WorldDef& world) {
  const Vector3 direction = normalized(wave.direction);
  const Fixed number = 2 * pi / wave.length;
  const Fixed frequency = frequency_of(number, world);
  return {.swell = {.amplitude = wave.amplitude, .wave_x = direction.x * number, .wave_z = direction.z * number},
          .direction = direction,
          .number = number,
          .frequency = frequency,
          .turns = frequency / (2 * pi * world.tick_rate)};
}

}  // namespace

void Wave::fields(Fields& field) {
  field("amplitude", amplitude);
  field("length", length);
  field("direction", direction);
}

void WaterDef::fields(Fields& field) {
  field("min", min);
  field("max", max);
  field("density", density);
  field("drag", drag);
  field("temperature", temperature);
  field("current", current);
  field("waves", waves);
}

void check(const WaterDef& definition) {
  check_region(definition);
  check_roughly_between("density", definition.density, limits::least_water_density, limits::most_water_density);
  check_roughly_between("drag", definition.drag, 0, limits::water_drag);
  check_roughly_between("current", length(definition.current), 0, limits::water_current, " m/s");
  check_waves(definition);
}

void Pool::derive(const WorldDef& world) {
  liquid = region();
  trains.clear();
  if (is_frozen()) {
    liquid.max.y = std::max(liquid.min.y, liquid.max.y - tuning::ice_thickness);
    return;
  }
  for (const Wave& wave : definition.waves) {
    if (wave.amplitude > 0) {
      trains.push_back(train_of(wave, world));
    }
  }
}

void Pool::fields(Fields& field) {
  field("id", id);
  definition.fields(field);
  field("ice", ice);
  field("held", held);
}

Fixed Ring::width() const { return tuning::least_ring_width + tuning::ring_width_in_heights * abs(height); }

Fixed Ring::reach() const { return tuning::ring_reach_in_widths * width(); }

// A crest and a trough together are two widths long.
Fixed Ring::speed(const WorldDef& world) const {
  const Fixed number = pi / width();
  return std::max(frequency_of(number, world) / number, tuning::least_ring_speed);
}

// It grows from nothing, so that it throws nothing, and then spreads its energy around an ever longer circle.
Ripple Ring::ripple() const {
  const Fixed widths = radius / width();
  const Fixed grown = widths < 1 ? widths : 1 / sqrt(widths);
  const Fixed left = std::max<Fixed>(1 - radius / reach(), 0);
  return {.x = x,
          .z = z,
          .amplitude = height * tuning::ring_amplitude_in_heights * grown * left,
          .radius = radius,
          .width = width()};
}

void Ring::fields(Fields& field) {
  field("water", water);
  field("x", x);
  field("z", z);
  field("height", height);
  field("radius", radius);
}

}  // namespace pawl
