#include "step/step.hpp"

#include "world/access.hpp"

namespace pawl {

Step::Step(World& world, Workspace& workspace, const Execution& execution)
    : world_(world),
      state_(state_of(world)),
      work_(workspace),
      execution_(execution),
      team_(state_.awake.size() >= grains::least_shared_bodies ? execution.threads : nullptr),
      seconds_(state_.seconds_per_step()),
      gravity_margin_(state_.gravity_margin()) {
  work_.scratches.resize(std::max<std::size_t>(work_.scratches.size(), team_.size()));
  for (Scratch& scratch : work_.scratches) {
    scratch.ground_hits.clear();
    scratch.ground_hits_of.clear();
    scratch.grounds.clear();
    scratch.events.clear();
    scratch.sensor_pairs.clear();
  }
}

void Step::run() {
  state_.events.swap(state_.partings);
  state_.partings.clear();
  wake_towed_islands();
  do {
    begin("bodies");
    gather_awake_bodies();
    begin("broad phase");
    find_resting_pairs();
  } while (wake_touched_islands());
  begin("prepare");
  link_joints();
  begin("broad phase");
  find_pairs();
  begin("narrow phase");
  update_contacts();
  solve();
  begin("move");
  plan_travel();
  resist_crushing();
  begin("sweep");
  sweep_fast_bodies();
  begin("move");
  move_bodies();
  settle_joints();
  begin("events");
  report_contacts();
  update_sensors();
  begin("sleep");
  update_sleep();
  break_joints();
  remove_lost_bodies();
  state_.pushes.clear();
  ++state_.tick;
}

void Step::solve() {
  begin("islands");
  link_contacts();
  work_.solver.arrange(
      {work_.participants, work_.links, state_.contacts, work_.joint_links, state_.joints, state_.definition.tick_rate},
      work_.islands, team_);
  begin("prepare");
  work_.solver.prepare(execution_.kernel);
  begin("solve");
  work_.solver.run_substeps();
  begin("store");
  work_.solver.store_results();
}

}  // namespace pawl
