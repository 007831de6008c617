// What is kept about two bodies in contact from one step to the next. All of it is a cache in the solver's formats.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "collision/manifold.hpp"
#include "collision/pair_key.hpp"
#include "numbers/compact.hpp"
#include "pawl/sim/fields.hpp"

namespace pawl {

struct ContactPoint {
  /// On each body's core, from its centre of mass along its own axes, as a Q30 share of its anchor range.
  Compact3 on_first{};
  Compact3 on_second{};
  std::int32_t impulse = 0;

  void fields(Fields& field);
};

inline constexpr std::uint8_t no_colour = 255;
inline constexpr int patch_radius_bits = 22;

/// For each choice of bearing points, the share of each in their mean.
inline constexpr auto bearing_weights = [] {
  std::array<std::int32_t, 1U << max_points> weights{};
  for (unsigned bearing = 1; bearing < weights.size(); ++bearing) {
    weights[bearing] = compact_one / std::popcount(bearing);
  }
  return weights;
}();

/// Impulses are those of one substep, divided by the pair's reduced mass: velocities, with `fraction_bits`.
struct Contact {
  /// Body indices, the lower first.
  std::uint32_t first = 0;
  std::uint32_t second = 0;
  /// Q30, in world axes, from the first towards the second.
  Compact3 normal{};
  /// Into each body along its own axes, as the normal was when the points were found. The levers stay as they were
  /// then, so a stack that leans less than a contact's allowance feels no pull to lean further. Soft contacts alone
  /// would let a tall one buckle.
  Compact3 into_first{};
  Compact3 into_second{};
  std::array<ContactPoint, max_points> points{};
  /// On the second body, in world axes.
  Compact3 friction{};
  Compact3 rolling{};
  std::int32_t twist = 0;
  /// The lever of twisting friction, in metres.
  std::int32_t patch_radius = 0;
  /// How much further the bodies may move against each other before the points are found again: a raw Fixed.
  std::int32_t allowance = 0;
  std::uint8_t point_count = 0;
  /// One bit for each point that is close enough to carry friction.
  std::uint8_t bearing = 0;
  std::uint8_t colour = no_colour;
  std::uint8_t fraction_bits = 0;
  /// The deepest overlap over a substep's length is under 2 to this power.
  std::uint8_t depth_bits = 0;
  std::uint8_t touching = 0;
  /// Its place among the contacts of the same two bodies.
  std::uint16_t rank = 0;

  [[nodiscard]] PairKey key() const { return pair_of(first, second); }
  [[nodiscard]] std::pair<PairKey, std::uint16_t> order() const { return {key(), rank}; }
  [[nodiscard]] std::span<const ContactPoint> used() const { return {points.data(), point_count}; }
  /// The mean of the bearing points.
  [[nodiscard]] ContactPoint middle() const;
  /// Whether the solver can take it. Only a snapshot can hold one that it cannot.
  [[nodiscard]] bool is_sound() const;

  void fields(Fields& field);
};

inline bool any_touching(std::span<const Contact> contacts) {
  return std::ranges::any_of(contacts, [](const Contact& contact) { return contact.touching != 0; });
}

/// How many contacts at the start of a list are between the same two bodies.
inline std::size_t pair_length(std::span<const Contact> contacts) {
  std::size_t length = 1;
  while (length < contacts.size() && contacts[length].rank != 0) {
    ++length;
  }
  return length;
}

inline ContactPoint Contact::middle() const {
  if (point_count == 1) {
    return points[0];
  }
  std::array<std::int64_t, 3> first_sum{};
  std::array<std::int64_t, 3> second_sum{};
  for (std::size_t index = 0; index < point_count; ++index) {
    if ((bearing >> index & 1) != 0) {
      for (std::size_t axis = 0; axis < 3; ++axis) {
        first_sum[axis] += points[index].on_first[axis];
        second_sum[axis] += points[index].on_second[axis];
      }
    }
  }
  ContactPoint mean;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    mean.on_first[axis] = compact_round(first_sum[axis] * bearing_weights[bearing]);
    mean.on_second[axis] = compact_round(second_sum[axis] * bearing_weights[bearing]);
  }
  return mean;
}

}  // namespace pawl
