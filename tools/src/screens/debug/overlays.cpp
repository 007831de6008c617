#include "screens/debug/overlays.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "pawl/sim/joint.hpp"
#include "sim/src/inspection/contact_points.hpp"

namespace pawl::app {
namespace {

/// The edges of a wide, long cone are hard to tell from other cones', so a copy of this share marks where it starts.
constexpr float inner_cone = 0.08F;

/// Both edges, and the rim between them.
void add_fan(Sketch& sketch, const SightCone& cone, glm::vec3 across, float share, ImU32 colour) {
  const float half = std::clamp(render::to_float(cone.angle) / 2, 0.0F, std::numbers::pi_v<float>);
  const float range = share * render::to_float(cone.range);
  const glm::vec3 ahead = render::to_float(cone.direction);
  const auto ray = [&](float turn) { return range * (std::cos(turn) * ahead + std::sin(turn) * across); };
  sketch.add_arc(cone.eye, ray(-half), ray(std::numbers::pi_v<float> / 2 - half), 2 * half, colour);
  for (const float turn : {-half, half}) {
    sketch.lines.push_back({cone.eye, cone.eye + render::to_fixed(ray(turn)), colour});
  }
}

}  // namespace

void sketch_contacts(Sketch& sketch, const World& world) {
  for (const Touch& touch : contact_points(world)) {
    const bool on_first = world.type(touch.first) == BodyType::immovable ||
                          (world.type(touch.second) != BodyType::immovable && touch.normal.y >= 0);
    sketch.pins.push_back({touch.point, on_first ? touch.normal : -touch.normal, overlay_ink::contact});
  }
}

void sketch_joints(Sketch& sketch, const World& world) {
  for (const JointId joint : joints(world)) {
    const JointState state = joint_state(world, joint);
    const bool has_axis =
        state.kind == JointKind::hinge || state.kind == JointKind::slider || state.kind == JointKind::wheel;
    sketch.pins.push_back({state.anchor, has_axis ? state.axis : Vector3{}, overlay_ink::chosen});
    for (const BodyId body : {state.a, state.b}) {
      if (world.contains(body) && world.type(body) != BodyType::immovable) {
        sketch.lines.push_back({state.anchor, world.centre_of_mass(body), overlay_ink::joint});
      }
    }
  }
}

Bounds world_bounds(const render::Prop& prop) {
  const glm::vec3 half = prop.figure.half_size;
  const Shape& shape = prop.figure.shape;
  const auto along = [&](glm::vec3 own) { return glm::abs(prop.rotation * own); };
  const glm::vec3 up = along({0, 1, 0});
  glm::vec3 reach = along({half.x, 0, 0}) + half.y * up + along({0, 0, half.z});
  if (std::holds_alternative<Sphere>(shape) || std::holds_alternative<Capsule>(shape)) {
    reach = (half.y - half.x) * up + half.x;
  } else if (std::holds_alternative<Cylinder>(shape)) {
    reach = half.y * up + half.x * glm::sqrt(glm::max(1.0F - up * up, 0.0F));
  }
  return {prop.centre - render::to_fixed(reach), prop.centre + render::to_fixed(reach)};
}

void sketch_bounds(Sketch& sketch, render::Props props) {
  for (const render::Prop& prop : props) {
    if (!prop.item->scenery) {
      sketch.add_box(world_bounds(prop), overlay_ink::bounds);
    }
  }
}

void sketch_sight(Sketch& sketch, std::span<const SightCone> cones) {
  for (const SightCone& cone : cones) {
    const glm::vec3 ahead = render::to_float(cone.direction);
    const render::Axes axes(std::atan2(-ahead.x, -ahead.z), std::atan2(ahead.y, std::hypot(ahead.x, ahead.z)));
    add_fan(sketch, cone, axes.right, 1, render::faded(overlay_ink::sight, 0.6F));
    add_fan(sketch, cone, axes.right, inner_cone, overlay_ink::sight);
    add_fan(sketch, cone, axes.up, inner_cone, overlay_ink::sight);
    sketch.pins.push_back({cone.eye, cone.direction, overlay_ink::sight});
  }
}

Frame tint_sleepers(const Exhibit& exhibit) {
  Frame frame = exhibit.current;
  for (Item& item : frame.items) {
    const std::optional<BodyId> body = exhibit.body_of(item.id);
    if (body && exhibit.world->type(*body) == BodyType::dynamic && !exhibit.world->is_awake(*body)) {
      item.look.material = Material::none;
      item.look.tint = overlay_ink::asleep;
    }
  }
  return frame;
}

}  // namespace pawl::app
