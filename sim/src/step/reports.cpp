// What a step tells its caller.
#include <algorithm>
#include <tuple>

#include "step/step.hpp"
#include "tuning.hpp"
#include "world/residence.hpp"
#include "world/touch.hpp"

namespace pawl {
namespace {

Scaled reduced_mass(const Participant& first, const Participant& second) {
  const Scaled a = first.properties->traits.mass;
  const Scaled b = second.properties->traits.mass;
  return first.dynamic && second.dynamic ? a * b / (a + b) : a + b;
}

}  // namespace

void Step::report_contacts() {
  for (std::size_t position = 0; position < state_.contacts.size(); ++position) {
    Contact& contact = state_.contacts[position];
    const auto [load, gap] = work_.solver.result(position);
    if (contact.touching != 0 && load > 0) {
      continue;
    }
    const Participant& first = work_.participants[work_.links[position].first];
    const Participant& second = work_.participants[work_.links[position].second];
    // Parting takes a wider gap than meeting, so that a light touch does not chatter.
    const Fixed within = (contact.touching != 0 ? tuning::recycling_in_skins : tuning::slop_in_skins) *
                         std::min(first.skin, second.skin);
    const bool touching = load > 0 || gap <= within;
    if (touching && contact.touching == 0) {
      state_.events.push_back(
          {ContactEvent::Kind::began, touch_of(state_, contact), reduced_mass(first, second) * load});
    } else if (!touching && contact.touching != 0) {
      state_.events.push_back(parting_of(state_, contact));
    }
    contact.touching = touching ? 1 : 0;
  }
  // No pair has two events in one step, so there are no ties.
  std::ranges::sort(state_.events, {}, [](const ContactEvent& event) {
    return std::tuple(event.touch.first, event.touch.second, event.kind);
  });
}

void Step::remove_lost_bodies() {
  state_.lost.clear();
  for (const AwakeBody& body : state_.awake) {
    if (!is_in_range(body.motion.position)) {
      state_.lost.push_back(state_.id_of(body.index));
    }
  }
  for (const BodyId body : state_.lost) {
    remove_body(state_, body.index);
  }
}

}  // namespace pawl
