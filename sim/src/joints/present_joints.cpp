#include "joints/present_joints.hpp"

#include "joints/joint_table.hpp"

namespace pawl {
namespace {

constexpr Fixed line_radius = 0.015_fx;
/// Lengths are rounded to this, so that a taut line keeps one shape.
constexpr Fixed length_step = 0.02_fx;
constexpr Fixed break_size = 0.2_fx;
constexpr Colour line_colour{70, 60, 55};

/// Above every body's item, and below those of the systems.
ItemId item_of(JointId joint) { return ItemId{std::uint64_t{1} << 55 | static_cast<std::uint64_t>(joint)}; }

}  // namespace

void present_joints(const WorldState& state, Frame& frame) {
  for (std::uint32_t index = 0; index < state.joint_slots.size(); ++index) {
    const auto& properties = state.joint_slots[index].properties;
    if (!properties || properties->traits.kind != JointKind::distance) {
      continue;
    }
    const Stance stance = stance_of(state, joint_at(state, index));
    const Vector3 gap = stance.gap();
    const Fixed height = std::min(length_step * round(length(gap) / length_step), limits::largest_static_body);
    if (height > 0) {
      frame.items.push_back({.id = item_of(joint_id(state, index)),
                             .name = properties->traits.name,
                             .look = {.shape = Cylinder{line_radius, height}, .tint = line_colour},
                             .pose = {stance.anchor(0) + half(gap), shortest_turn({0, 1, 0}, normalized(gap))}});
    }
  }
  for (const BrokenJoint& broken : state.broken_joints) {
    frame.effects.push_back({Effect::Kind::shatter, item_of(broken.joint), broken.anchor, break_size});
  }
}

}  // namespace pawl
