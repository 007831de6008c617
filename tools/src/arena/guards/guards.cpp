#include "arena/guards/guards.hpp"

#include <algorithm>

#include "arena/conduct.hpp"
#include "arena/guards/guards_tuning.hpp"
#include "arena/lives.hpp"
#include "arena/space.hpp"
#include "pawl/sim/trigger.hpp"

namespace pawl::arena {

void Mind::fields(Fields& field) {
  field("guard", guard);
  field("route", route);
  field("body", body);
  field("duty", duty);
  field("since", since);
  field("until", until);
  field("goal", goal);
  field("quarry", quarry);
  field("wounded_at", wounded_at);
  field("way_point", way_point);
  field("trail", trail);
  field("misses", misses);
  field("dull_place", dull_place);
  field("dull_until", dull_until);
  field("heedless_until", heedless_until);
  field("velocity", velocity);
  field("aim", aim);
  field("side", side);
  field("stalled_ticks", stalled_ticks);
  if (route.empty() || duty > Duty::go_back || trail.size() > guarding::most_crumbs || length(velocity) > run_speed) {
    throw InputError("the snapshot is invalid: a guard has no route, or an impossible plan");
  }
}

void Guards::muster(World& world, Battle& battle, std::span<const Mark> marks) {
  for (const Mark& mark : marks) {
    if (mark.word != "guard" && mark.word != "boss") {
      continue;
    }
    const FighterId guard = enlist(world, battle, mark.word == "boss" ? Role::boss : Role::guard, mark.points.front());
    if (guard != FighterId::nobody) {
      minds_.push_back({{}, guard, mark.points});
    }
  }
}

void Guards::step(World& world, Battle& battle) {
  const TickNumber period = ticks_in(world, guarding::thinking_pause);
  TickNumber turn = world.tick();
  for (Mind& mind : minds_) {
    const bool thinks = turn++ % period == 0;
    Fighter* guard = battle.find(mind.guard);
    if (guard == nullptr || !is_alive(world, *guard)) {
      continue;
    }
    const Situation now{world, battle, *guard, point_of(world, *guard)};
    const Orders orders = keep_watch(now, mind, thinks, world.random());
    // A guard works switches, but the use key would also pick things up.
    if (mind.stalled_ticks == ticks_in(world, guarding::stalled_time) && is_well_inside_world(now.feet)) {
      use_trigger(world, guard->body, point_of(world, *guard, chest_height));
    }
    obey(world, battle, *guard, orders);
    if (mind.misses >= guarding::most_misses) {
      respawn(world, battle, *guard);
    }
  }
  for (Mind& mind : minds_) {
    if (const Fighter* guard = battle.find(mind.guard); guard != nullptr && is_alive(world, *guard)) {
      heed_noises({world, battle, *guard, point_of(world, *guard)}, mind);
    }
  }
}

void Guards::present(const World& world, const Battle& battle, Frame& frame) const {
  for (const Mind& mind : minds_) {
    if (const Fighter* guard = battle.find(mind.guard); guard != nullptr && is_alive(world, *guard)) {
      frame.sight_cones.push_back(sight_cone(world, guard->body, guarding::guard_sight));
    }
  }
  std::ranges::sort(frame.sight_cones, {}, &SightCone::id);
}

void Guards::fields(Fields& field) {
  field("minds", minds_);
  if (minds_.size() > max_guards) {
    throw InputError("the snapshot is invalid: it has too many guards");
  }
}

}  // namespace pawl::arena
