#include "characters/body_finder.hpp"

#include <algorithm>

#include "world/access.hpp"

namespace pawl::walking {
namespace {

GridBox box_of(const WorldState& state, const AwakeBody& body) {
  const Vector3& centre = body.motion.position;
  return grid_box_of(grown({centre, centre}, state.properties_of(body.index).reach));
}

}  // namespace

std::vector<BodyId> BodyFinder::bodies_in(const Bounds& region) {
  const WorldState& state = state_of(world_);
  if (boxes_.size() != state.awake.size()) {
    boxes_.resize(state.awake.size());
    std::ranges::transform(state.awake, boxes_.begin(), [&](const AwakeBody& body) { return box_of(state, body); });
  }
  const GridBox box = grid_box_of(region);
  std::vector<std::uint32_t> near;
  state.resting.query(box, near);
  for (std::size_t position = 0; position < boxes_.size(); ++position) {
    if (overlap(boxes_[position], box)) {
      near.push_back(state.awake[position].index);
    }
  }
  std::vector<BodyId> found;
  for (const std::uint32_t index : near) {
    const Motion motion = state.motion_of(index);
    if (overlap(bounds_at(state.properties_of(index), {motion.position, motion.rotation}), region)) {
      found.push_back(state.id_of(index));
    }
  }
  std::ranges::sort(found);
  return found;
}

void BodyFinder::note_move(BodyId body) {
  const WorldState& state = state_of(world_);
  if (boxes_.size() == state.awake.size() && world_.is_awake(body)) {
    const auto position = state.awake_position(body.index);
    boxes_[position] = box_of(state, state.awake[position]);
  }
}

}  // namespace pawl::walking
