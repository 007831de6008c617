// What a world keeps about its teleporters.
#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "numbers/algebra.hpp"
#include "pawl/sim/teleporter.hpp"
#include "state/hashing.hpp"

namespace pawl {

inline bool is_in_sphere(const Vector3& point, const Vector3& centre, Fixed radius) {
  return largest_of(abs(point - centre)) <= radius && length(point - centre) <= radius;
}

struct Gate : TeleporterDef {
  TeleporterId id{};

  [[nodiscard]] std::uint32_t key() const { return static_cast<std::uint32_t>(id); }
  [[nodiscard]] std::uint64_t hash() const { return hash_fields(*this); }
  [[nodiscard]] Bounds bounds() const { return grown({position, position}, radius); }

  void fields(Fields& field) {
    field("id", id);
    field("position", position);
    field("radius", radius);
    field("destination", destination);
    field("mask", mask);
  }

  /// The share of a straight way at which it is first inside.
  [[nodiscard]] std::optional<Fixed> entry(const Vector3& from, const Vector3& to) const {
    if (is_in_sphere(from, position, radius)) {
      return Fixed();
    }
    const Vector3 direction = normalized(to - from);
    const Fixed distance = length(to - from);
    const Fixed to_nearest = dot(position - from, direction);
    const Fixed miss = length(position - from - direction * to_nearest);
    const Fixed to_surface = to_nearest - sqrt((radius - miss) * (radius + miss));
    // An end that is inside must count whatever the rounding, since a way that starts there may not.
    if (is_in_sphere(to, position, radius) || (to_nearest > 0 && miss < radius && to_surface <= distance)) {
      return std::clamp<Fixed>(to_surface / distance, 0, 1);
    }
    return std::nullopt;
  }
};

/// A body that has come through, and the gates that will not take it until it has left the place.
struct GateArrival {
  BodyId body{};
  Vector3 centre{};
  Fixed radius{};
  std::vector<TeleporterId> shut{};

  [[nodiscard]] std::uint32_t key() const { return body.index; }
  [[nodiscard]] std::uint64_t hash() const { return hash_fields(*this); }

  void fields(Fields& field) {
    field("body", body);
    field("centre", centre);
    field("radius", radius);
    field("shut", shut);
  }
};

}  // namespace pawl
