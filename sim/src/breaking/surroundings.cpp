#include "breaking/surroundings.hpp"

#include "collision/cast.hpp"
#include "world/access.hpp"

namespace pawl::wrecking {

Neighbour::Neighbour(const World& world, BodyId id) : body(id), properties(state_of(world).slots[id.index].properties) {
  const Motion motion = state_of(world).motion_of(id.index);
  frame = properties->frame_at(motion.position, motion.rotation);
  centre = motion.position;
  velocity = motion.velocity;
  angular_velocity = motion.angular_velocity;
}

Neighbour::Spot Neighbour::spot_on(std::uint32_t piece, const Vector3& point) const {
  const Piece placed = geometry().piece(piece, frame);
  const Separation found = separation_of(placed, {.placement = {.origin = point}});
  Spot spot{.point = found.on_first, .normal = found.normal, .distance = found.gap};
  if (placed.core.kind == Core::Kind::facet) {
    spot.front = frame.axes.to_world(placed.core.facet->normal);
  }
  return spot;
}

std::optional<Neighbour::Spot> Neighbour::nearest(const Vector3& point, Fixed within) const {
  std::optional<Spot> best;
  for_each_spot(point, within, [&](const Spot& spot) {
    if (!best || spot.distance < best->distance) {
      best = spot;
    }
  });
  return best;
}

std::optional<Fixed> Neighbour::cast_ray(const Vector3& from, const Vector3& travel) const {
  const Piece ray{.placement = {.origin = from}};
  std::optional<Fixed> first;
  for_each_piece_near({geometry(), frame}, ray, travel, 0, [&](std::uint32_t piece) {
    if (const auto found = cast(geometry().piece(piece, frame), ray, travel, first.value_or(1))) {
      first = found->fraction;
    }
  });
  return first;
}

Surroundings::Surroundings(const World& world, const Bounds& region) {
  const std::vector<BodyId> bodies = world.bodies_in(region);
  std::vector<GridBox> boxes;
  all_.reserve(bodies.size());
  boxes.reserve(bodies.size());
  for (const BodyId body : bodies) {
    const Neighbour& added = all_.emplace_back(world, body);
    boxes.push_back(grid_box_of(bounds_of(added.geometry().envelope, added.frame)));
  }
  tree_.build(boxes);
}

}  // namespace pawl::wrecking
