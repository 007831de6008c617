#include "platforms/bearing.hpp"

#include <algorithm>

#include "collision/separation.hpp"
#include "pawl/sim/joint.hpp"
#include "platforms/contacts.hpp"

namespace pawl {
namespace {

/// On the second body in one substep, over the pair's reduced mass.
Vector3 impulse_of(const Contact& contact) {
  const auto speed = [&](std::int64_t lane) {
    return Fixed::from_raw(detail::scale(lane, Fixed::fraction_bits - contact.fraction_bits));
  };
  std::int64_t total = 0;
  for (const ContactPoint& point : contact.used()) {
    total += point.impulse;
  }
  return expanded(contact.normal) * speed(total) +
         Vector3{speed(contact.friction[0]), speed(contact.friction[1]), speed(contact.friction[2])};
}

}  // namespace

std::uint32_t layers_of(const World& world, BodyId body) {
  return state_of(world).properties_of(body.index).traits.layers;
}

Fixed reach_of(const World& world, BodyId body) { return state_of(world).properties_of(body.index).reach; }

Fixed gravity_scale_of(const World& world, BodyId body) {
  return state_of(world).properties_of(body.index).traits.gravity_scale;
}

Fixed bottom_of(const World& world, BodyId body) {
  const Geometry& geometry = *state_of(world).properties_of(body.index).geometry;
  const Pose pose = world.pose(body);
  const Placement frame{pose.position, axes_of(pose.rotation)};
  Fixed bottom = Fixed::max();
  for (std::uint32_t index = 0; index < geometry.piece_count(); ++index) {
    const Piece piece = geometry.piece(index, frame);
    bottom = std::min(bottom, support(piece, {0, -1, 0}).y - piece.core.radius);
  }
  return bottom;
}

Burden burden_on(const World& world, BodyId body, std::uint32_t mask) {
  const WorldState& state = state_of(world);
  const Vector3& gravity = state.definition.gravity;
  const Vector3 down = normalized(gravity);
  const Fixed gravity_gain = length(gravity) / (state.definition.tick_rate * tuning::substeps);
  const Properties& own = state.properties_of(body.index);
  const Motion motion = state.motion_of(body.index);
  const Bounds near =
      grown(bounds_at(own, {motion.position, motion.rotation}), tuning::margin_in_skins * tuning::thickest_skin);
  Burden load;
  Scaled most;
  for (const BodyId other : world.bodies_in(near)) {
    const Properties& theirs = state.properties_of(other.index);
    if (!theirs.is_dynamic() || (theirs.traits.layers & mask) == 0) {
      continue;
    }
    Fixed downwards;
    for (const Contact& contact : contacts_between(state, body.index, other.index)) {
      downwards += dot(impulse_of(contact), contact.second == body.index ? down : -down);
    }
    const Scaled reduced_mass = own.is_dynamic() ? own.mass * theirs.mass / (own.mass + theirs.mass) : theirs.mass;
    const Scaled weight = reduced_mass * Scaled(std::max<Fixed>(downwards, 0)) / Scaled(gravity_gain);
    load.weight = load.weight + weight;
    if (weight > most) {
      most = weight;
      load.heaviest = other;
    }
  }
  return load;
}

bool is_anchored(const World& world, std::span<const BodyId> bodies) {
  const auto is_fixed = [&](BodyId body) { return body == BodyId{} || world.type(body) != BodyType::dynamic; };
  return std::ranges::any_of(bodies, [&](BodyId body) {
    return std::ranges::any_of(joints_of(world, body), [&](JointId joint) {
      const JointState ends = joint_state(world, joint);
      return is_fixed(ends.a) || is_fixed(ends.b);
    });
  });
}

}  // namespace pawl
