#include "step/step.hpp"

#include "world/access.hpp"

namespace pawl {

Step::Step(World& world, Workspace& workspace)
    : world_(world),
      state_(state_of(world)),
      work_(workspace),
      seconds_(state_.seconds_per_step()),
      gravity_margin_(state_.gravity_margin()) {}

void Step::run(const Execution& execution) {
  state_.events.swap(state_.partings);
  state_.partings.clear();
  wake_towed_islands();
  do {
    gather_awake_bodies();
    find_pairs();
  } while (wake_touched_islands());
  update_contacts();
  link_joints();
  find_islands();
  solve(execution);
  plan_travel();
  resist_crushing();
  sweep_fast_bodies();
  move_bodies();
  settle_joints();
  report_contacts();
  update_sensors();
  update_sleep();
  break_joints();
  remove_lost_bodies();
  state_.pushes.clear();
  ++state_.tick;
}

void Step::find_islands() {
  work_.islands.start(work_.participants.size());
  for (const Link link : work_.links) {
    work_.islands.join(work_.participants, link);
  }
  for (const JointLink& link : work_.joint_links) {
    work_.islands.join(work_.participants, link);
  }
  work_.islands.finish();
}

void Step::solve(const Execution& execution) {
  const std::uint32_t tick_rate = state_.definition.tick_rate;
  work_.solver.solve({work_.participants,
                      work_.links,
                      state_.contacts,
                      work_.islands,
                      tick_rate,
                      {work_.participants, work_.joint_links, state_.joints, tick_rate}},
                     execution.kernel);
}

}  // namespace pawl
