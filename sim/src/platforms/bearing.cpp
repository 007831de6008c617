#include "platforms/bearing.hpp"

#include <algorithm>

#include "collision/separation.hpp"
#include "pawl/sim/joint.hpp"
#include "platforms/contacts.hpp"
#include "world/contact_force.hpp"

namespace pawl {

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
  const Fixed gravity = length(state.definition.gravity);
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
    Scaled downwards;
    for (const Contact& contact : contacts_between(state, body.index, other.index)) {
      const Scaled lift = force_of(world, contact).lift;
      downwards = downwards + (contact.first == body.index ? lift : -lift);
    }
    const Scaled weight = downwards > 0 ? downwards / gravity : Scaled();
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
