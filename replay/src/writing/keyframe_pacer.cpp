#include "writing/keyframe_pacer.hpp"

#include <algorithm>
#include <variant>

#include "writing/tuning.hpp"

namespace pawl::replay {
namespace {

std::uint64_t work_of_body(const World& world, BodyId body) {
  std::uint64_t work = tuning::work_per_awake_body;
  for (const Touch& touch : world.touches(body)) {
    const Shape& other = world.shape(touch.second);
    const bool triangles = std::holds_alternative<Mesh>(other) || std::holds_alternative<HeightField>(other);
    work += triangles ? tuning::work_per_touch_of_triangles : tuning::work_per_touch;
  }
  return work;
}

/// It stops counting at `enough`, because asking every body of a huge pile for its touches is dear in itself.
std::uint64_t work_of_step(const World& world, const Frame& frame, std::uint64_t enough) {
  const std::vector<BodyId> bodies = world.bodies();
  std::uint64_t work = (std::max(frame.items.size(), bodies.size()) - bodies.size()) / tuning::other_items_per_work;
  for (auto body = bodies.begin(); body != bodies.end() && work < enough; ++body) {
    work += world.is_awake(*body) ? work_of_body(world, *body) : 0;
  }
  return work;
}

}  // namespace

KeyframePacer::KeyframePacer(std::size_t snapshot_bytes)
    : work_left_(std::max<std::uint64_t>(tuning::work_per_keyframe, snapshot_bytes / tuning::snapshot_bytes_per_work)) {
}

bool KeyframePacer::step(const World& world, const Frame& frame) {
  if (++ticks_ % tuning::ticks_per_estimate != 0) {
    return false;
  }
  const std::uint64_t work =
      tuning::ticks_per_estimate * work_of_step(world, frame, work_left_ / tuning::ticks_per_estimate);
  work_left_ -= std::min(work_left_, work);
  // The ticks up to the next estimate will cost about as much again.
  return work > work_left_ || ticks_ >= tuning::longest_keyframe_interval;
}

}  // namespace pawl::replay
