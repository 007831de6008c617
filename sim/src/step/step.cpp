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
  do {
    gather_awake_bodies();
    find_pairs();
  } while (wake_touched_islands());
  update_contacts();
  work_.islands.build(work_.participants, work_.links);
  work_.solver.solve({work_.participants, work_.links, state_.contacts, work_.islands, state_.definition.tick_rate},
                     execution.kernel);
  plan_travel();
  resist_crushing();
  sweep_fast_bodies();
  move_bodies();
  report_contacts();
  update_sensors();
  update_sleep();
  remove_lost_bodies();
  state_.pushes.clear();
  ++state_.tick;
}

}  // namespace pawl
