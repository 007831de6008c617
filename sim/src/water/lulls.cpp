// Contacts keep a floating heap trembling, which no limit on speed can tell from drift. Staying in one place can.
#include "water/water_system.hpp"
#include "water/water_tuning.hpp"
#include "world/access.hpp"

namespace pawl {
namespace {

/// Roughly how far any point within `reach` of the centre has moved, if that is not far.
Fixed shift_between(const Pose& before, const Motion& now, Fixed reach) {
  const Quaternion turn = now.rotation * inverse(before.rotation);
  return length_bound(now.position - before.position) + 2 * length_bound({turn.x, turn.y, turn.z}) * reach;
}

}  // namespace

void Lull::fields(Fields& field) {
  field("index", index);
  field("ticks", ticks);
  field("pose", pose);
}

std::uint32_t WaterSystem::lull_of(std::uint32_t index) const {
  const auto found = std::ranges::lower_bound(lulls, index, {}, &Lull::index);
  return found != lulls.end() && found->index == index ? found->ticks : 0;
}

void track_lulls(const World& world, WaterSystem& system) {
  const WorldState& state = state_of(world);
  if (!state.definition.sleep) {
    return;
  }
  std::vector<Lull> next;
  auto old = system.lulls.begin();
  for (const AwakeBody& body : state.awake) {
    const Motion& motion = body.motion;
    if (length_bound(motion.velocity) > tuning::lull_speed || body.index >= system.wetness.size() ||
        system.wetness[body.index].level == Wetness::Level::dry) {
      continue;
    }
    while (old != system.lulls.end() && old->index < body.index) {
      ++old;
    }
    const bool stayed = old != system.lulls.end() && old->index == body.index &&
                        shift_between(old->pose, motion, state.properties_of(body.index).reach) <= tuning::lull_shift;
    next.push_back(stayed ? Lull{body.index, std::min(old->ticks, UINT32_MAX - 1) + 1, old->pose}
                          : Lull{body.index, 0, {motion.position, motion.rotation}});
  }
  system.lulls = std::move(next);
}

}  // namespace pawl
