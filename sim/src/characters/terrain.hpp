// What a character makes of its surroundings: slopes, steps, banks and the ground under it.
#pragma once

#include <span>

#include "characters/surroundings.hpp"
#include "characters/walker.hpp"

namespace pawl::walking {

class Terrain {
 public:
  /// For a character that looks `sight` beyond its capsule, and may then move `depth` further down.
  Terrain(const Walker& walker, Fixed sight, Fixed depth);

  /// What is within sight of the capsule with its feet there, the nearest first.
  [[nodiscard]] std::vector<Surface> survey(const Vector3& feet) const;
  /// How far the capsule can move up, or down if `rise` is negative; none if all of the way.
  [[nodiscard]] std::optional<Fixed> room(Fixed rise) const;
  /// Whether a wall or a steep slope ends in a place to stand, no higher than the y `limit`.
  [[nodiscard]] bool is_bank(const Surface& surface, Fixed limit) const;

 private:
  [[nodiscard]] bool is_walkable(const Vector3& normal) const;
  [[nodiscard]] std::optional<Fixed> step_top(const Surface& surface, const Vector3& feet) const;
  [[nodiscard]] std::optional<Fixed> floor_before(const Vector3& edge, const Vector3& offset) const;
  [[nodiscard]] std::optional<Fixed> tread_at(const Vector3& point, Fixed limit) const;

  const Walker& walker_;
  Fixed sight_;
  Fixed foot_radius_;
  Fixed slope_cosine_;
  Surroundings surroundings_;
};

bool is_light(const Surface& surface);

/// How a character may come to be on a surface that it touches.
struct Leeway {
  Fixed reach{};
  /// It is keeping to the ground, so its velocity says nothing of whether it has left.
  bool follows = false;
  /// It is not falling, so steep surfaces on either side must be holding it up.
  bool wedged = false;
};

/// The surface that it stands on. Of several, that which its walk leads up.
std::optional<Surface> ground_among(std::span<const Surface> surfaces, const Walker& walker, const Leeway& leeway);

/// Whether a velocity leaves it hanging, against the nearest of the surfaces.
bool is_held_up(std::span<const Surface> surfaces, const Walker& walker, const Vector3& velocity);

}  // namespace pawl::walking
