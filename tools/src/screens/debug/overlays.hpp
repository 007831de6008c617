// What each debugging overlay draws.
#pragma once

#include "screens/debug/exhibit.hpp"
#include "screens/debug/sketch.hpp"

namespace pawl::app {

/// They are strong, to stand out from any scene.
namespace overlay_ink {
inline constexpr ImU32 contact = IM_COL32(255, 64, 48, 255);
inline constexpr ImU32 joint = IM_COL32(40, 240, 255, 255);
inline constexpr ImU32 bounds = IM_COL32(70, 255, 100, 220);
inline constexpr ImU32 sight = IM_COL32(255, 150, 20, 255);
inline constexpr ImU32 chosen = IM_COL32(255, 240, 40, 255);
inline constexpr ImU32 ghost = IM_COL32(255, 70, 255, 255);
inline constexpr Colour asleep{70, 110, 255};
}  // namespace overlay_ink

/// A pin for each point. Its normal points away from a static body, or else upwards.
void sketch_contacts(Sketch& sketch, const World& world);
/// A pin at each anchor, along the axis if that matters, and a line from there to each dynamic body's centre of mass.
void sketch_joints(Sketch& sketch, const World& world);
/// The box along the world's axes round each item that is no scenery.
void sketch_bounds(Sketch& sketch, render::Props props);
/// A level fan out to the range in full light, and a small copy of the whole cone at the eye.
void sketch_sight(Sketch& sketch, std::span<const SightCone> cones);
/// The current frame, with the dynamic bodies that sleep in one plain colour.
Frame tint_sleepers(const Exhibit& exhibit);

/// The tightest for a box, a sphere, a capsule or a cylinder. For other shapes it holds their own box.
Bounds world_bounds(const render::Prop& prop);

}  // namespace pawl::app
