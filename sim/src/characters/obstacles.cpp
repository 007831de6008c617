#include "characters/obstacles.hpp"

#include <algorithm>

#include "characters/characters_tuning.hpp"
#include "characters/terrain.hpp"

namespace pawl::walking {

Vector3 towards(const Surface& surface) { return -normalized(level(surface.normal)); }

Obstacles::Obstacles(Walker& walker, std::span<const Surface> surfaces, const Vector3& base)
    : walker_(walker), surfaces_(surfaces), base_(base) {}

bool Obstacles::blocks(const Surface& surface) const {
  return !surface.walkable && !(surface.step_top && walker_.stride.ground) &&
         length_bound(level(surface.normal)) > tuning::character_square_sine;
}

/// A loose body that it touches, or may within the step.
bool Obstacles::is_at_hand(const Surface& surface) const {
  const Fixed closing = std::max<Fixed>(dot(surface.velocity - walker_.velocity, surface.normal), 0);
  return surface.weight && blocks(surface) &&
         surface.gap <= tuning::character_touch + closing * walker_.seconds * tuning::character_foresight;
}

/// The level speed towards a surface, against the base, that closes no more than a gap within the step.
Fixed Obstacles::free_speed(const Surface& surface, Fixed gap) const {
  // By the end of the step: a slope that had to make room for it would carry a jump higher.
  const Fixed rise = walker_.velocity.y + walker_.gravity.y * walker_.seconds - surface.velocity.y;
  const Fixed rising = std::max<Fixed>(rise, 0) * std::max<Fixed>(surface.normal.y, 0);
  return (std::max<Fixed>(gap, 0) * walker_.rate + rising) / length(level(surface.normal)) +
         dot(surface.velocity - base_, towards(surface));
}

Vector3 Obstacles::glide(Vector3 walk) const {
  for (int round = 0; round <= tuning::character_glide_rounds; ++round) {
    Fixed worst;
    for (const Surface& surface : surfaces_) {
      if (surface.weight || !blocks(surface)) {
        continue;
      }
      const Vector3 direction = towards(surface);
      const Fixed excess = dot(walk, direction) - std::max<Fixed>(free_speed(surface, surface.gap), 0);
      walk -= direction * std::max<Fixed>(excess, 0);
      worst = std::max(worst, excess);
    }
    if (worst <= tuning::character_creep_speed) {
      return walk;
    }
  }
  return {};
}

Vector3 Obstacles::brake() {
  const Vector3 before = walker_.velocity;
  for (const Surface& surface : surfaces_) {
    // A plain wall is left to the solver, which stops the character exactly there.
    if (!blocks(surface) || is_light(surface) ||
        (!surface.weight && surface.normal.y < tuning::character_square_sine)) {
      continue;
    }
    Fixed allowed = free_speed(surface, surface.gap);
    if (surface.weight) {
      // It stops short, or else arrives slowly.
      const Fixed bump = walker_.push_acceleration() * tuning::character_bump_seconds * (1 + 1 / *surface.weight);
      allowed = std::max(free_speed(surface, (surface.gap - tuning::character_touch) / tuning::character_foresight),
                         free_speed(surface, 0) + std::min(bump, tuning::character_bump_speed));
    }
    // What goes beyond its own walk was given to it by something else, and is not its to take away.
    const Vector3 direction = towards(surface);
    const Fixed excess = std::min(dot(walker_.velocity - base_, direction) - std::max<Fixed>(allowed, 0),
                                  dot(walker_.character.walk, direction));
    if (excess > 0) {
      const Vector3 change = direction * -excess;
      const auto& ground = walker_.stride.ground;
      walker_.set_velocity(walker_.velocity + (ground ? sloped(change, ground->plane()) : change));
    }
  }
  return walker_.velocity - before;
}

/// As an acceleration of its own mass.
Fixed Obstacles::hardest_push(const Surface& surface) const {
  const Character& character = walker_.character;
  const Fixed alignment = dot(normalized(level(character.walk)), towards(surface));
  if (alignment <= tuning::character_square_sine) {
    return walker_.push_acceleration() * tuning::character_standing_share;
  }
  Fixed push = walker_.push_acceleration();
  if (is_character(walker_.world, surface.body)) {
    const Fixed advance = dot(walker_.velocity - base_, towards(surface)) / tuning::character_bump_speed;
    push *= 1 - std::clamp<Fixed>(advance, 0, 1) * tuning::character_shoving_loss;
  }
  // What went into its own speed in the last step will do so again, and never reaches the body.
  const Fixed most = push + character.gain * alignment;
  return is_light(surface) ? most
                           : std::min(most, character.resistance / alignment + tuning::character_push_acceleration);
}

Vector3 Obstacles::bound(Vector3 change, const Vector3& plane, Fixed acceleration) const {
  for (const Surface& surface : surfaces_) {
    if (!is_at_hand(surface)) {
      continue;
    }
    const Vector3 direction = -normalized(across(surface.normal, plane));
    const Fixed most = hardest_push(surface);
    change -= direction * std::max<Fixed>(dot(change, direction) - most * walker_.seconds, 0);
    acceleration = walker_.stride.ground ? std::max(acceleration, most) : acceleration;
  }
  return limited(change, acceleration * walker_.seconds);
}

bool Obstacles::is_pushing() const {
  return std::ranges::any_of(surfaces_, [this](const Surface& surface) { return is_at_hand(surface); });
}

}  // namespace pawl::walking
