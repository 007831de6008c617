#include "water/surface.hpp"

#include "numbers/trigonometry.hpp"
#include "systems/system.hpp"
#include "water/water_tuning.hpp"

namespace pawl {
namespace {

constexpr Vector3 up{0, 1, 0};

Fixed angle_of(const Swell& swell, Fixed x, Fixed z) { return swell.wave_x * x + swell.wave_z * z - swell.phase; }

/// `across` goes from -1 inside the ring to 1 outside.
Fixed rise_of(const Ripple& ripple, Fixed across) {
  return ripple.amplitude * sin(pi * across) * (1 - across * across);
}

/// How wave motion fades with depth: nearly e^-radians, but exactly 0 from 16 on, so that deep water is still.
Fixed fading(Fixed radians) {
  constexpr int squarings = 4;
  if (radians <= 0) {
    return 1;
  }
  Fixed kept = std::max<Fixed>(1 - radians / (1 << squarings), 0);
  for (int done = 0; done < squarings; ++done) {
    kept *= kept;
  }
  return kept;
}

/// What a footprint that reaches u radians to either side leaves of a sine's height and slope, by least squares.
struct Smoothing {
  Fixed height;
  Fixed slope;
};

Smoothing smoothing_of(const Vector3& wave_vector, const Axes& half_edges) {
  // Below this, the closed form for the slope is mostly rounding, and its series is exact.
  constexpr Fixed small_square = 0.001_fx;
  const detail::Wide exact_square = squared_length(half_edges.to_local(wave_vector));
  const Fixed square = detail::narrow(exact_square);
  const Arc arc = arc_of_square(exact_square);
  return {arc.sinc, square < small_square ? 1 - square / 10 : 3 * (arc.sinc - arc.cos) / square};
}

// Water circles as a wave passes: it moves with the wave under a crest, and rises ahead of it.
void add_swell(SurfacePatch& patch, const Swell& swell, const Train& train, const Vector3& centre,
               const Axes& half_edges, Fixed depth) {
  const Vector3 wave_vector{swell.wave_x, 0, swell.wave_z};
  const Smoothing smoothing = smoothing_of(wave_vector, half_edges);
  const Fixed angle = angle_of(swell, centre.x, centre.z);
  const Fixed rise = swell.amplitude * sin(angle);
  const Fixed lead = swell.amplitude * cos(angle);
  patch.height += rise * smoothing.height;
  patch.slope += wave_vector * (lead * smoothing.slope);
  const Fixed frequency = train.frequency * fading(train.number * depth);
  patch.flow += (train.direction * rise - Vector3{0, lead, 0}) * (frequency * smoothing.height);
  patch.tilting += cross(wave_vector, up) * (rise * frequency * smoothing.slope);
}

void add_ripple(SurfacePatch& patch, const Ripple& ripple, Fixed speed, const Vector3& centre, const Axes& half_edges,
                Fixed depth) {
  const Vector3 offset{centre.x - ripple.x, 0, centre.z - ripple.z};
  const Fixed across = (length(offset) - ripple.radius) / ripple.width;
  if (abs(across) >= 1) {
    return;
  }
  const Vector3 outward = normalized(offset);
  const Fixed number = pi / ripple.width;
  // A lone wave has no sign to turn over, so a long footprint only flattens it.
  const Vector3 spread = half_edges.to_local(outward * number);
  const Fixed kept = 6 / (6 + dot(spread, spread));
  const Fixed rise = rise_of(ripple, across) * kept;
  const Fixed bend = pi * cos(pi * across) * (1 - across * across) - 2 * across * sin(pi * across);
  const Fixed slope = ripple.amplitude * bend / ripple.width * kept;
  patch.height += rise;
  patch.slope += outward * (slope * kept);
  const Fixed felt_speed = speed * fading(number * depth);
  patch.flow += (outward * (rise * number) - Vector3{0, slope, 0}) * felt_speed;
  patch.tilting += cross(outward, up) * (rise * kept * number * number * felt_speed);
}

}  // namespace

Fixed Water::height_at(Fixed x, Fixed z) const {
  Fixed height = region.max.y;
  for (const Swell& swell : swells) {
    height += swell.amplitude * sin(angle_of(swell, x, z));
  }
  for (const Ripple& ripple : ripples) {
    const Fixed across = (length({x - ripple.x, 0, z - ripple.z}) - ripple.radius) / ripple.width;
    height += abs(across) < 1 ? rise_of(ripple, across) : 0;
  }
  return height;
}

Surface::Surface(const Pool& pool, std::span<const Ring> rings, const World& world, Moment moment)
    : pool_(&pool),
      water_{.id = item_of(SystemKind::water, static_cast<std::uint32_t>(pool.id)),
             .region = pool.region(),
             .frozen = pool.is_frozen()},
      bounds_(pool.liquid) {
  const bool ahead = moment == Moment::mid_step;
  for (const Train& train : pool.trains) {
    // Whole turns wrap away, so the phase is as exact after a year as at the start.
    const auto turn = static_cast<std::uint32_t>(static_cast<std::uint64_t>(train.turns.raw()) * world.tick());
    water_.swells.push_back(train.swell);
    water_.swells.back().phase = 2 * pi * (Fixed::from_raw(turn) + (ahead ? half(train.turns) : 0));
    bounds_.max.y += train.swell.amplitude;
  }
  for (Ring ring : rings) {
    if (ring.water == pool.id) {
      const Fixed speed = ring_speeds_.emplace_back(ring.speed(world.definition()));
      ring.radius += ahead ? half(speed / world.definition().tick_rate) : 0;
      water_.ripples.push_back(ring.ripple());
      bounds_.max.y += abs(ring.height);
    }
  }
}

Fixed Surface::height_at(const Vector3& point) const {
  return is_calm() ? pool_->liquid.max.y : water_.height_at(point.x, point.z);
}

SurfacePatch Surface::patch_at(const Vector3& centre, const Axes& half_edges) const {
  const Vector3& current = pool_->definition.current;
  SurfacePatch patch{.height = pool_->liquid.max.y, .flow = current};
  const Fixed depth = std::max<Fixed>(patch.height - centre.y, 0);
  for (std::size_t index = 0; index < water_.swells.size(); ++index) {
    add_swell(patch, water_.swells[index], pool_->trains[index], centre, half_edges, depth);
  }
  for (std::size_t index = 0; index < water_.ripples.size(); ++index) {
    add_ripple(patch, water_.ripples[index], ring_speeds_[index], centre, half_edges, depth);
  }
  return patch;
}

Fixed Surface::surge_at(Fixed y) const {
  Fixed speed;
  for (const Train& train : pool_->trains) {
    speed += train.swell.amplitude * train.frequency * fading(train.number * (pool_->liquid.max.y - y));
  }
  return speed;
}

bool Surface::awaits_ring(const Vector3& point, Fixed reach) const {
  return std::ranges::any_of(water_.ripples, [&](const Ripple& ripple) {
    const Fixed distance = length({point.x - ripple.x, 0, point.z - ripple.z});
    return distance + reach > ripple.radius - ripple.width &&
           distance - reach < (tuning::ring_reach_in_widths + 1) * ripple.width;
  });
}

}  // namespace pawl
