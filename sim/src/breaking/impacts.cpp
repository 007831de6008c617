// A contact event's impulse would not do: it holds a step's worth of weight, and lacks whatever the next step stops.
// Both depend on the tick rate. The speed of meeting does not.
#include "breaking/impacts.hpp"

#include <algorithm>

#include "breaking/breaking_tuning.hpp"
#include "world/parts.hpp"

namespace pawl::wrecking {
namespace {

/// One body's part in a contact that began.
struct Blow {
  BodyId body{};
  /// Towards the other body.
  Vector3 normal{};
  std::size_t order = 0;
};

/// What a body brings to an impact, along the normal towards the other.
struct Share {
  Vector3 arm{};
  Fixed speed{};
  Fixed speed_gain{};
  Fixed travel{};
  Scaled inverse_mass{};
};

bool took_part(const World& world, BodyId body) {
  const Workspace& work = WorldAccess::parts(world).workspace;
  return world.contains(body) && body.index < work.participant_of.size() &&
         work.participant_of[body.index] < work.participants.size() &&
         work.participants[work.participant_of[body.index]].index == body.index;
}

bool is_fresh(const World& world, const ContactEvent& event) {
  return event.kind == ContactEvent::Kind::began && took_part(world, event.touch.first) &&
         took_part(world, event.touch.second);
}

/// In order of body.
std::vector<Blow> blows_of(const World& world) {
  std::vector<Blow> blows;
  for (const ContactEvent& event : world.contact_events()) {
    if (is_fresh(world, event)) {
      blows.push_back({event.touch.first, event.touch.normal, blows.size()});
      blows.push_back({event.touch.second, -event.touch.normal, blows.size()});
    }
  }
  std::ranges::sort(blows, {}, [](const Blow& blow) { return std::pair(blow.body, blow.order); });
  return blows;
}

Share share_of(const World& world, BodyId id, const Vector3& point, const Vector3& normal,
               const std::vector<Blow>& blows) {
  const Workspace& work = WorldAccess::parts(world).workspace;
  const Participant& body = work.participants[work.participant_of[id.index]];
  const Properties& properties = state_of(world).properties_of(id.index);
  const Vector3 travel = body.travel * body.stop;
  const Vector3 arm = point - body.position - travel;
  const Vector3 moment = body.axes.to_local(cross(arm, normal));
  // A body that began the step at rest was held up, and gained nothing by gravity.
  const bool held = length_bound(body.velocity) < length_bound(body.velocity_gain);
  Share share{.arm = arm,
              .speed = dot(body.velocity, normal) + dot(body.spin, moment),
              .speed_gain = held ? 0 : dot(body.velocity_gain, normal),
              .travel = dot(travel, normal)};
  if (properties.is_dynamic()) {
    const Vector3 turning = each_times(moment, properties.inverse_gyration);
    // A crate that lands on four panes at once has only a quarter of its energy for each.
    const Fixed sharers =
        std::ranges::count_if(std::ranges::equal_range(blows, id, {}, &Blow::body),
                              [&](const Blow& blow) { return dot(blow.normal, normal) > tuning::shared_hit_cosine; });
    share.inverse_mass = Scaled(std::max(1 + dot(turning, turning), sharers)) / properties.mass;
  }
  return share;
}

}  // namespace

std::vector<Impact> impacts_of(const World& world, const HealthTable& table) {
  std::vector<Impact> impacts;
  std::vector<Blow> blows;
  for (const ContactEvent& event : world.contact_events()) {
    const Touch& touch = event.touch;
    if (!is_fresh(world, event) || (table.find(touch.first) == nullptr && table.find(touch.second) == nullptr)) {
      continue;
    }
    if (blows.empty()) {
      blows = blows_of(world);
    }
    const Share first = share_of(world, touch.first, touch.point, touch.normal, blows);
    const Share second = share_of(world, touch.second, touch.point, -touch.normal, blows);
    const Fixed start = first.speed + second.speed;
    const Fixed acceleration = (first.speed_gain + second.speed_gain) * world.definition().tick_rate;
    const Fixed gap = std::max<Fixed>(first.travel + second.travel, 0);
    if (const Scaled inverse_mass = first.inverse_mass + second.inverse_mass; start > 0 && inverse_mass > 0) {
      impacts.push_back(
          {touch, sqrt(start * start + 2 * acceleration * gap), start, 1 / inverse_mass, first.arm, second.arm});
    }
  }
  return impacts;
}

void undo_impacts(World& world, std::span<const Impact> impacts) {
  const Workspace& work = WorldAccess::parts(world).workspace;
  WorldState& state = state_of(world);
  std::vector<bool> undone(work.participants.size());
  for (const Impact& impact : impacts) {
    for (const BodyId body : {impact.touch.first, impact.touch.second}) {
      undone[work.islands.island_of(work.participant_of[body.index])] = true;
    }
  }
  for (std::size_t position = 0; position < work.outcomes.size(); ++position) {
    const Participant& body = work.participants[position];
    if (body.dynamic && undone[work.islands.island_of(position)] && state.slots[body.index].awake) {
      // By differences, which keeps what a jump pad or a projectile has added since.
      Motion& motion = state.awake[state.awake_position(body.index)].motion;
      motion.velocity += body.velocity - work.outcomes[position].velocity;
      motion.angular_velocity += body.axes.to_world(body.spin - work.outcomes[position].spin);
      limit_speeds(motion, state.properties_of(body.index));
    }
  }
}

}  // namespace pawl::wrecking
