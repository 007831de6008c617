// What a step tells its caller.
#include <algorithm>
#include <tuple>

#include "step/step.hpp"
#include "tuning.hpp"
#include "world/residence.hpp"
#include "world/touch.hpp"

namespace pawl {
void Step::report_contacts() {
  for (std::size_t start = 0, end = 0; start < state_.contacts.size(); start = end) {
    const std::span rest = std::span(state_.contacts).subspan(start);
    const std::span pair = rest.first(pair_length(rest));
    end = start + pair.size();
    const Link link = work_.links[start];
    const bool touched = any_touching(pair);
    Fixed total_load;
    std::size_t strongest = start;
    for (std::size_t position = start; position < end; ++position) {
      const auto [load, gap] = work_.solver.result(position);
      std::uint8_t& touching = state_.contacts[position].touching;
      // Parting takes a wider gap than meeting, so that a light touch does not chatter.
      const Fixed skins = touching != 0 ? tuning::recycling_in_skins : tuning::slop_in_skins;
      touching =
          load > 0 || gap <= skins * std::min(work_.participants[link.first].skin, work_.participants[link.second].skin)
              ? 1
              : 0;
      total_load += load;
      strongest = load > work_.solver.result(strongest).load ? position : strongest;
    }
    if (touched && !any_touching(pair)) {
      state_.events.push_back(parting_of(state_, pair[0]));
    } else if (!touched && any_touching(pair)) {
      state_.events.push_back(
          {ContactEvent::Kind::began, touch_of(state_, state_.contacts[strongest]),
           pair_masses(work_.participants[link.first].mass(), work_.participants[link.second].mass()).reduced *
               total_load});
    }
  }
  // A body that was redefined parts before it touches again.
  std::ranges::sort(state_.events, {}, [](const ContactEvent& event) {
    return std::tuple(event.touch.first, event.touch.second, event.kind == ContactEvent::Kind::began);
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
