// Each step, a platform is given the velocity that takes it from where it is to where its timetable wants it.
// No error outlasts a step, so it never drifts.
#include <algorithm>

#include "numbers/algebra.hpp"
#include "platforms/platforms.hpp"
#include "platforms/squeeze.hpp"
#include "systems/phases.hpp"

namespace pawl {
namespace {

struct Plan {
  Platform platform{};
  /// After a whole step.
  Progress next{};
  PlatformMove move{};
};

PlatformMove move_towards(const World& world, BodyId body, const Route& route, const Pose& target) {
  const Fixed pace = tuning::path_catch_up / world.definition().tick_rate;
  const Pose now = world.pose(body);
  const Vector3 pivot = transform(now, route.pivot);
  PlatformMove move{.travel = limited(target.position - pivot, std::max(route.speed, route.return_speed) * pace),
                    .turn = limited(turn_between(now.rotation, target.rotation),
                                    std::max(route.turn_speed, route.return_turn_speed) * pace)};
  if (move.turn != Vector3{}) {
    const Vector3 arm = world.centre_of_mass(body) - pivot;
    move.travel += rotate(from_rotation_vector(move.turn), arm) - arm;
  }
  return move;
}

/// A body that stands still is left alone, so that it and its cargo may sleep.
void make_move(World& world, BodyId body, const PlatformMove& move, Fixed share) {
  const Fixed tick_rate = world.definition().tick_rate;
  if (const Vector3 velocity = move.travel * share * tick_rate; velocity != world.velocity(body)) {
    world.set_velocity(body, velocity);
  }
  if (const Vector3 spin = move.turn * share * tick_rate; spin != world.angular_velocity(body)) {
    world.set_angular_velocity(body, spin);
  }
}

std::vector<Plan> plan_moves(World& world, Platforms& platforms) {
  std::vector<Plan> plans;
  plans.reserve(platforms.busy.size());
  for (const std::uint32_t key : platforms.busy) {
    const Platform* platform = platform_of(world, platforms.roster.find(key)->body);
    if (platform == nullptr) {
      platforms.roster.erase(key);
      continue;
    }
    Plan& plan = plans.emplace_back(Plan{.platform = *platform, .next = platform->progress});
    const Timetable timetable(*platform->route, world.definition().tick_rate);
    timetable.advance(plan.next, 1);
    plan.move = move_towards(world, platform->body, *platform->route, timetable.pose_at(plan.next));
    // Platforms that close on each other must know it. A blocked one will most likely stay where it is.
    make_move(world, platform->body, plan.move, platform->blocked ? 0 : 1);
  }
  return plans;
}

/// Updates the plan's platform for a step in which it made only the share of its move that the squeeze allows.
void keep_time(Plan& plan, const Squeeze& squeeze, std::uint32_t tick_rate) {
  Platform& platform = plan.platform;
  const Timetable timetable(*platform.route, tick_rate);
  platform.squeeze = squeeze.depth;
  platform.blocked = !squeeze.trapped.empty();
  if (squeeze.share == 1 || platform.route->blocked == PathDef::Blocked::press) {
    platform.progress = plan.next;
  } else if (platform.blocked && platform.route->blocked == PathDef::Blocked::reverse) {
    timetable.set_off(platform.progress, !platform.progress.back);
  } else {
    timetable.advance(platform.progress, squeeze.share);
  }
}

}  // namespace

void move_platforms(World& world) {
  auto* platforms = systems_of(world).find<Platforms>();
  if (platforms == nullptr) {
    return;
  }
  platforms->crushes.clear();
  std::vector<Plan> plans = plan_moves(world, *platforms);
  platforms->busy.clear();
  std::optional<SqueezeFinder> finder;
  for (Plan& plan : plans) {
    Platform& platform = plan.platform;
    Squeeze squeeze;
    if (!plan.move.is_none()) {
      squeeze = (finder ? *finder : finder.emplace(world))
                    .find(platform.body, plan.move, {platform.squeeze, platform.blocked});
      make_move(world, platform.body, plan.move, squeeze.share);
    }
    for (const auto& entry : squeeze.pinched) {
      platforms->pinches.push_back({platform.body, entry.first});
    }
    if (!platform.blocked || platform.route->blocked == PathDef::Blocked::press) {
      platforms->crushes.insert(platforms->crushes.end(), squeeze.trapped.begin(), squeeze.trapped.end());
    }
    keep_time(plan, squeeze, world.definition().tick_rate);
    // It stays busy for the step that takes its velocity away.
    if (platform.progress.running || !plan.move.is_none()) {
      platforms->busy.push_back(platform.key());
    }
    platforms->roster.put(std::move(platform));
  }
}

}  // namespace pawl
