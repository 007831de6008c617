#include "step/step.hpp"

#include "world/impulses.hpp"
#include "world/residence.hpp"

namespace pawl {

Step::Step(WorldState& state, Workspace& workspace)
    : state_(state), work_(workspace), seconds_(state.seconds_per_step()), gravity_margin_(state.gravity_margin()) {}

void Step::run(const Execution& execution) {
  apply_actions();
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

void Step::apply_actions() {
  while (const auto action = state_.schedule.take_due(state_.tick)) {
    if (!state_.contains(action->body)) {
      continue;
    }
    switch (action->kind) {
      case Action::Kind::remove:
        remove_body(state_, action->body.index);
        break;
      case Action::Kind::impulse:
        apply_impulse(state_, action->body.index, {.linear = action->impulse, .point = action->point});
        break;
    }
  }
}

}  // namespace pawl
