// Islands sleep as a whole, once every body in them has been still for long enough.
#include <map>

#include "step/step.hpp"
#include "tuning.hpp"
#include "world/residence.hpp"

namespace pawl {
namespace {

bool is_still(const Motion& motion, const Participant& body, bool held, std::uint32_t tick_rate) {
  const Fixed speed = length_bound(motion.velocity) + length_bound(motion.angular_velocity) * body.properties->reach;
  // A body that is being pushed out of another moves with no velocity.
  const Fixed pace = (length_bound(body.travel) + body.rub) * tick_rate;
  const Fixed most = held ? std::max(tuning::still_speed_in_skins * body.skin, tuning::least_still_speed)
                          : tuning::still_speed_when_free;
  return pace <= most && speed <= (held ? most * tuning::still_tremor : most);
}

}  // namespace

void Step::update_sleep() {
  const auto ticks_to_sleep = static_cast<std::uint32_t>(round(tuning::seconds_to_sleep * state_.definition.tick_rate));
  work_.moods.resize(state_.awake.size());
  team_.each(state_.awake.size(), grains::contacts,
             [&](std::size_t position) { work_.moods[position] = update_mood(position, ticks_to_sleep); });
  work_.restless.assign(work_.participants.size(), 0);
  state_.lost.clear();
  for (std::size_t position = 0; position < work_.moods.size(); ++position) {
    if (!work_.moods[position].sleepy) {
      work_.restless[work_.islands.island_of(position)] = 1;
    }
    if (work_.moods[position].lost) {
      state_.lost.push_back(state_.id_of(state_.awake[position].index));
    }
  }
  for (std::size_t position = 0; position < work_.moods.size(); ++position) {
    if (work_.restless[work_.islands.island_of(position)] == 0) {
      put_to_rest();
      return;
    }
  }
}

Mood Step::update_mood(std::size_t position, std::uint32_t ticks_to_sleep) {
  AwakeBody& body = state_.awake[position];
  const Participant& participant = work_.participants[position];
  bool ready = false;
  if (!participant.dynamic) {
    ready = !participant.is_moving();
  } else if (state_.definition.sleep) {
    const bool held = participant.supported || work_.islands.is_constrained(position);
    const bool still = !participant.stirred && is_still(body.motion, participant, held, state_.definition.tick_rate);
    body.still_ticks = still ? std::min(body.still_ticks, ticks_to_sleep - 1) + 1 : 0;
    ready = body.still_ticks == ticks_to_sleep;
  }
  const bool lost = !is_in_range(body.motion.position);
  return {.sleepy = ready && !lost, .lost = lost, .kinematic = !participant.dynamic};
}

void Step::put_to_rest() {
  auto& restless = work_.restless;
  const auto island_of = [this](const Bond& link) { return work_.islands.island_of(link.mover()); };
  for (const ContactLink& link : work_.links) {
    if (restless[island_of(link)] != 0) {
      continue;
    }
    const Participant& first = work_.participants[link.first];
    const Participant& second = work_.participants[link.second];
    const Participant& other = first.dynamic ? second : first;
    if ((!other.dynamic && other.is_moving()) || first.properties->conveys || second.properties->conveys) {
      restless[island_of(link)] = 1;
    }
  }
  std::map<std::uint32_t, SleepingIsland> islands;
  for (std::size_t position = 0; position < state_.awake.size(); ++position) {
    if (const std::uint32_t island = work_.islands.island_of(position); restless[island] == 0) {
      islands[island].bodies.push_back(state_.awake[position].index);
    }
  }
  if (islands.empty()) {
    return;
  }
  const auto hand_over = [&](auto& awake, const auto& links, auto asleep) {
    std::size_t kept = 0;
    for (std::size_t position = 0; position < awake.size(); ++position) {
      if (const std::uint32_t island = island_of(links[position]); restless[island] == 0) {
        (islands[island].*asleep).push_back(awake[position]);
      } else {
        awake[kept++] = awake[position];
      }
    }
    awake.resize(kept);
  };
  hand_over(state_.contacts, work_.links, &SleepingIsland::contacts);
  hand_over(state_.joints, work_.joint_links, &SleepingIsland::joints);
  for (auto& [first, island] : islands) {
    const auto sealed = seal(std::move(island));
    for (const std::uint32_t index : sealed->bodies) {
      const Motion& motion = state_.awake[work_.participant_of[index]].motion;
      rest_body(state_, index, {motion.position, motion.rotation},
                work_.participants[first].dynamic ? sealed : nullptr);
    }
  }
  std::erase_if(state_.awake, [this](const AwakeBody& body) { return !state_.slots[body.index].awake; });
}

}  // namespace pawl
