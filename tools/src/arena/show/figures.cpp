// A figure is only shown. What collides and is hit is the fighter's capsule.
#include <algorithm>

#include "arena/paint.hpp"
#include "arena/show/models.hpp"
#include "arena/show/show.hpp"
#include "arena/space.hpp"
#include "pawl/sim/character.hpp"

namespace pawl::arena {
namespace {

enum class Piece : std::uint8_t { face = 1, left_leg, right_leg, arms, free_arm, weapon };

constexpr Vector3 left_hip{0.1_fx, 0.84_fx, 0};
constexpr Vector3 right_hip{-0.1_fx, 0.84_fx, 0};
constexpr Vector3 shoulders{0, 1.35_fx, 0};
constexpr Vector3 left_shoulder{0.27_fx, 1.35_fx, 0};
/// How far a leg swings, from walking speed up.
constexpr Fixed widest_swing = 0.7_fx;
/// Where a cut starts and ends, as the arm's pitch and its turn to the left, and the share of the pause that it takes.
constexpr Aim raised_sword{-0.5_fx, 0.9_fx};
constexpr Aim lowered_sword{0.9_fx, -0.9_fx};
constexpr Fixed cut_share = 0.3_fx;

/// The turn of the left leg, in the figure's frame. Legs swing the way that the fighter goes.
Quaternion swing_of(const World& world, const Fighter& fighter, const Pose& pose) {
  const CharacterStatus status = character_status(world, fighter.body);
  const Vector3 way = level(rotate(inverse(pose.rotation), world.velocity(fighter.body) - status.ground_velocity));
  if (length(way) < stepping_speed) {
    return {};
  }
  const Fixed width = widest_swing * std::min(length(way) / walk_speed, Fixed(1));
  return Quaternion::from_axis_angle(cross(up, way), width * sin(pi * fighter.stride));
}

Aim between(const Aim& from, const Aim& to, Fixed share) {
  return {from.heading + (to.heading - from.heading) * share, from.pitch + (to.pitch - from.pitch) * share};
}

/// In the figure's frame.
Aim aim_of_arms(const World& world, const Fighter& fighter) {
  if (world.contains(fighter.load)) {
    return {};
  }
  if (fighter.weapon != Weapon::sword) {
    // The climb is shown larger than it is, so that it can be seen from behind.
    return {.pitch = fighter.aim.pitch + 3 * fighter.climb};
  }
  if (fighter.ready_at <= world.tick()) {
    return {};
  }
  const Fixed done = std::max(1 - Fixed(fighter.ready_at - world.tick()) / ticks_in(world, sword_pause), Fixed{});
  return done < cut_share ? between(raised_sword, lowered_sword, done / cut_share)
                          : between(lowered_sword, {}, (done - cut_share) / (1 - cut_share));
}

void add_pieces(const World& world, const Fighter& fighter, std::vector<Item>& items) {
  const FigureModels& models = figure_models();
  const Pose pose = world.pose(fighter.body);
  const auto add = [&](Piece piece, const Look& look, const Vector3& joint, const Quaternion& turn) {
    const std::uint32_t life = fighter.body.generation << 12 ^ fighter.body.index;
    items.push_back({.id = own_item(static_cast<std::uint8_t>(piece), life, static_cast<std::uint32_t>(fighter.id)),
                     .look = look,
                     .pose = {transform(pose, joint), pose.rotation * turn}});
  };
  const Quaternion swing = swing_of(world, fighter, pose);
  add(Piece::face, {.shape = models.face, .tint = skin_colour}, {}, {});
  add(Piece::left_leg, {.shape = models.leg, .tint = trouser_colour}, left_hip, swing);
  add(Piece::right_leg, {.shape = models.leg, .tint = trouser_colour}, right_hip, inverse(swing));

  const Aim aim = aim_of_arms(world, fighter);
  const Quaternion raise =
      Quaternion::from_axis_angle(up, aim.heading) * Quaternion::from_axis_angle({1, 0, 0}, -aim.pitch);
  const bool carries = world.contains(fighter.load);
  const bool one_handed = fighter.weapon == Weapon::sword && !carries;
  add(Piece::arms, {.shape = one_handed ? models.sword_arm : models.both_arms, .tint = colour_of(fighter)}, shoulders,
      raise);
  if (one_handed) {
    add(Piece::free_arm, {.shape = models.free_arm, .tint = colour_of(fighter)}, left_shoulder, inverse(swing));
  }
  if (!carries) {
    add(Piece::weapon, look_in_hand(fighter.weapon), shoulders, raise);
  }
}

}  // namespace

void show_fighters(const World& world, const Battle& battle, Frame& frame) {
  for (const Fighter& fighter : battle.fighters) {
    if (Item* item = is_alive(world, fighter) ? frame.find(item_of(fighter.body)) : nullptr) {
      item->look.shape = fighter.role == Role::boss ? figure_models().boss_trunk : figure_models().trunk;
      add_pieces(world, fighter, frame.items);
    }
  }
}

}  // namespace pawl::arena
