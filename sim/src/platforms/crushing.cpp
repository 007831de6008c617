// After the bodies have moved: nothing that was squeezed may be shot out, or driven through the floor.
#include "platforms/crushing.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "platforms/meetings.hpp"
#include "platforms/platforms.hpp"
#include "platforms/platforms_tuning.hpp"
#include "systems/phases.hpp"
#include "world/access.hpp"
#include "world/parts.hpp"

namespace pawl {
namespace {

/// Nearly parallel faces make a wedge that multiplies speed without bound, and a soft contact stores the energy for it.
void restrain(World& world, const Pinch& pinch) {
  const Workspace& work = WorldAccess::parts(world).workspace;
  if (!world.contains(pinch.platform) || !world.contains(pinch.body) || !world.is_awake(pinch.body)) {
    return;
  }
  const std::uint32_t position = work.participant_of[pinch.body.index];
  if (position >= work.outcomes.size() || work.participants[position].index != pinch.body.index) {
    return;
  }
  WorldState& state = state_of(world);
  const Participant& before = work.participants[position];
  const Motion platform = state.motion_of(pinch.platform.index);
  Motion& motion = state.awake[state.awake_position(pinch.body.index)].motion;
  const Fixed most = tuning::wedge_exit_speed +
                     length(platform.velocity + cross(platform.angular_velocity, motion.position - platform.position));
  motion.velocity = limited(motion.velocity, std::max(most, length(before.velocity + before.velocity_gain)));
  if (const Fixed gyration = largest_of(state.properties_of(pinch.body.index).gyration); gyration > 0) {
    motion.angular_velocity =
        limited(motion.angular_velocity, std::max(most / gyration, length(before.spin + before.spin_gain)));
  }
}

bool has_ended(const World& world, const Pinch& overrun) {
  const auto& [platform, body] = overrun;
  return !world.contains(platform) || !world.contains(body) || world.type(platform) != BodyType::kinematic ||
         world.type(body) != BodyType::dynamic ||
         ((world.is_awake(platform) || world.is_awake(body)) && !interpenetrate(world, platform.index, body.index));
}

/// The kinematic bodies with no path that may have trapped something.
std::set<BodyId> loose_crushers(const World& world, const Platforms* platforms) {
  const bool any_moved = std::ranges::any_of(WorldAccess::parts(world).workspace.moods, &Mood::kinematic);
  const std::vector<BodyId> pressing = any_moved ? pressing_kinematic_bodies(world) : std::vector<BodyId>();
  std::set<BodyId> found(pressing.begin(), pressing.end());
  for (const Pinch& overrun : platforms != nullptr ? platforms->overruns : std::span<const Pinch>()) {
    if (world.is_awake(overrun.platform)) {
      found.insert(overrun.platform);
    }
  }
  std::erase_if(found, [&](BodyId body) { return platform_of(world, body) != nullptr; });
  return found;
}

/// Nothing holds back a body with no path, so it lets go of a victim that it squeezes too far.
void let_go(World& world, const Pinch& pinch, Fixed depth) {
  const Fixed deepest = tuning::chain_most_squeeze_in_skins * state_of(world).properties_of(pinch.body.index).skin;
  if (depth > deepest && !overruns(world, pinch.platform.index, pinch.body.index)) {
    std::vector<Pinch>& pairs = systems_of(world).use<Platforms>().overruns;
    pairs.insert(std::ranges::upper_bound(pairs, pinch), pinch);
  }
}

}  // namespace

bool overruns(const World& world, std::uint32_t platform, std::uint32_t body) {
  const auto* platforms = systems_of(world).find<Platforms>();
  const WorldState& state = state_of(world);
  return platforms != nullptr && !platforms->overruns.empty() &&
         std::ranges::binary_search(platforms->overruns, Pinch{state.id_of(platform), state.id_of(body)});
}

void report_crushing(World& world) {
  auto* platforms = systems_of(world).find<Platforms>();
  if (platforms != nullptr) {
    for (const Pinch& pinch : std::exchange(platforms->pinches, {})) {
      restrain(world, pinch);
    }
    // What was let go springs back from whatever it had been pressed into.
    for (const Pinch& overrun : platforms->overruns) {
      restrain(world, overrun);
    }
    std::erase_if(platforms->overruns, [&](const Pinch& overrun) { return has_ended(world, overrun); });
  }
  const std::set<BodyId> crushers = loose_crushers(world, platforms);
  if (crushers.empty()) {
    return;
  }
  const Fixed tick_rate = world.definition().tick_rate;
  const SqueezeFinder finder(world);
  for (const BodyId crusher : crushers) {
    const PlatformMove move{world.velocity(crusher) / tick_rate, world.angular_velocity(crusher) / tick_rate};
    const Squeeze squeeze = finder.find(crusher, move, {});
    for (const auto& [body, depth] : squeeze.pinched) {
      restrain(world, {crusher, body});
      let_go(world, {crusher, body}, depth);
    }
    for (const CrushEvent& crush : squeeze.trapped) {
      systems_of(world).use<Platforms>().crushes.push_back(crush);
      let_go(world, {crusher, crush.body}, crush.depth + crush.speed / tick_rate);
    }
  }
  if (platforms = systems_of(world).find<Platforms>(); platforms != nullptr) {
    std::ranges::sort(platforms->crushes, {},
                      [](const CrushEvent& event) { return std::pair(event.platform, event.body); });
  }
}

}  // namespace pawl
