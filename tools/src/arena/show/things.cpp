// Paint, pickups and effects.
#include <algorithm>

#include "arena/paint.hpp"
#include "arena/pickups.hpp"
#include "arena/show/models.hpp"
#include "arena/show/show.hpp"
#include "arena/space.hpp"

namespace pawl::arena {
namespace {

/// Pickups are numbered after the fighters.
constexpr std::uint32_t first_pickup = 256;
constexpr Fixed hover_height = 0.9_fx;
constexpr Fixed spin_period = 4;
constexpr Cylinder pad{0.55_fx, 0.04_fx};

BodyId body_of(ItemId item) {
  const auto bits = static_cast<std::uint64_t>(item);
  return {static_cast<std::uint32_t>(bits >> 32), static_cast<std::uint32_t>(bits)};
}

}  // namespace

void paint_bodies(const World& world, Frame& frame) {
  for (Item& item : frame.items) {
    if (const BodyId body = body_of(item.id); world.contains(body)) {
      item.look.tint = colour_in(world.user_id(body)).value_or(item.look.tint);
    }
  }
}

void show_level(const World& world, const Level& level, Frame& frame) {
  const TickNumber period = ticks_in(world, spin_period);
  const Quaternion spin = Quaternion::from_axis_angle(up, 2 * pi * (world.tick() % period) / period);
  std::uint32_t number = first_pickup;
  for (const Pickup& pickup : level.pickups) {
    const Look& look = look_of(pickup.kind);
    frame.items.push_back({.id = own_item(0, 0, number),
                           .look = {.shape = pad, .material = Material::marble, .tint = look.tint},
                           .pose = {pickup.position},
                           .scenery = true});
    if (is_there(world, pickup)) {
      frame.items.push_back(
          {.id = own_item(1, 0, number), .look = look, .pose = {pickup.position + up * hover_height, spin}});
    }
    ++number;
  }
  if (!level.mistake.empty()) {
    frame.text.push_back("The scene has an unknown mark: " + level.mistake);
  }
}

void show_marks(const World& world, Frame& frame) {
  const std::vector<Mark> marks = marks_in(world);
  if (!marks.empty()) {
    std::erase_if(frame.items, [&](const Item& item) {
      return std::ranges::binary_search(marks, body_of(item.id), {}, &Mark::body);
    });
    show_level(world, survey(world, marks), frame);
  }
}

void show_cues(const World& world, const Battle& battle, Frame& frame) {
  // A fighter's own footsteps keep time with its legs.
  std::erase_if(frame.effects, [&](const Effect& effect) {
    return effect.kind == Effect::Kind::footstep && battle.find(body_of(effect.source)) != nullptr;
  });
  for (const Cue& cue : battle.cues) {
    Effect effect{cue.kind, item_of(cue.source), cue.position, cue.size, cue.direction};
    if (world.contains(cue.ground)) {
      const Pose pose = world.pose(cue.ground);
      const Quaternion back = inverse(pose.rotation);
      effect.spot = Spot{item_of(cue.ground), rotate(back, cue.position - pose.position), rotate(back, up)};
    }
    frame.effects.push_back(effect);
  }
}

}  // namespace pawl::arena
