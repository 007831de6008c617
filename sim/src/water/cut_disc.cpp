#include "water/cut_disc.hpp"

#include <array>
#include <utility>

#include "numbers/algebra.hpp"
#include "water/cut.hpp"

namespace pawl {
namespace {

constexpr Fixed third = 0.33333333333_fx;

Fixed half_length_of(const Chord& chord) { return sqrt((1 - chord.distance) * (1 + chord.distance)); }

/// The smaller segment has the area acos(d) - d w, for a chord at the distance d with the half length w. That over
/// w (1 - d) is smooth, and this is its interpolant at Chebyshev points, highest power first: good to 4 parts in 10^7.
constexpr std::array segment_series{-0.0130689839_fx, 0.0665609843_fx, -0.1571635895_fx, 0.2430912689_fx,
                                    -0.3031918225_fx, 0.3554921256_fx, -0.4291829763_fx, half(pi)};

Slice cut_once(const Chord& chord) {
  const Fixed distance = abs(chord.distance);
  const Fixed width = half_length_of(chord);
  Fixed series;
  for (const Fixed coefficient : segment_series) {
    series = series * distance + coefficient;
  }
  const Fixed segment = series * width * (1 - distance);
  return {chord.distance < 0 ? segment : pi - segment, chord.normal * (-2 * third * width * width * width)};
}

/// How much of the circle no chord removes, in radians.
Fixed arc_left_by(std::span<const Chord> chords) {
  // Each removes one arc, which is split if it passes the angle 0.
  std::array<std::pair<Fixed, Fixed>, 2 * most_cuts> removed;
  std::size_t count = 0;
  for (const Chord& chord : chords) {
    const Fixed spread = acos(chord.distance);
    Fixed from = atan2(chord.normal.z, chord.normal.x) - spread;
    from += from < 0 ? 2 * pi : 0;
    removed[count++] = {from, std::min(from + 2 * spread, 2 * pi)};
    removed[count++] = {0, from + 2 * spread - 2 * pi};
  }
  std::ranges::sort(std::span(removed).first(count));
  Fixed left;
  Fixed reached;
  for (const auto& [from, to] : std::span(removed).first(count)) {
    left += std::max<Fixed>(from - reached, 0);
    reached = std::max(reached, to);
  }
  return left + 2 * pi - reached;
}

/// A fan from the centre: a triangle to what is left of each chord, and a sector to each arc. The normals of a closed
/// outline sum to nothing, so the sectors' moment follows from the chords too.
Slice cut_often(std::span<const Chord> chords) {
  Slice slice{.area = half(arc_left_by(chords))};
  for (const Chord& chord : chords) {
    const Vector3 tangent{-chord.normal.z, 0, chord.normal.x};
    Fixed high = half_length_of(chord);
    Fixed low = -high;
    for (const Chord& other : chords) {
      if (&other == &chord) {
        continue;
      }
      const Fixed room = other.distance - chord.distance * dot(other.normal, chord.normal);
      const Fixed rate = dot(other.normal, tangent);
      low = rate < 0 ? std::max(low, room / rate) : low;
      high = rate < 0 ? high : std::min(high, room / rate);
    }
    if (low < high) {
      const Vector3 middle = chord.normal * chord.distance + tangent * half(low + high);
      slice.area += half(chord.distance * (high - low));
      slice.moment += (middle * chord.distance - chord.normal) * (third * (high - low));
    }
  }
  return slice;
}

}  // namespace

Slice cut_disc(std::span<const Chord> chords) {
  if (chords.empty()) {
    return {.area = pi};
  }
  return chords.size() == 1 ? cut_once(chords[0]) : cut_often(chords);
}

}  // namespace pawl
