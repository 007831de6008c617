// What a step tells its caller.
#include <algorithm>
#include <tuple>

#include "state/buffers.hpp"
#include "step/step.hpp"
#include "tuning.hpp"
#include "world/residence.hpp"
#include "world/touch.hpp"

namespace pawl {

void Step::report_contacts() {
  const std::span<const Contact> contacts = state_.contacts;
  team_.share(contacts.size(), grains::contacts, [&](Portion portion) {
    // A pair belongs to the portion that holds its first contact.
    for (std::size_t start = portion.begin; start < portion.end; ++start) {
      prefetch(work_.participants[work_.links[std::min(start + 8, portion.end - 1)].second].travel);
      if (contacts[start].rank == 0) {
        report_pair(start, start + pair_length(contacts.subspan(start)), work_.scratches[portion.worker].events);
      }
    }
  });
  for (const Scratch& scratch : work_.scratches) {
    state_.events.insert(state_.events.end(), scratch.events.begin(), scratch.events.end());
  }
  // A body that was redefined parts before it touches again.
  std::ranges::sort(state_.events, {}, [](const ContactEvent& event) {
    return std::tuple(event.touch.first, event.touch.second, event.kind == ContactEvent::Kind::began);
  });
}

/// Also takes what the bodies moved from the contacts' allowances.
void Step::report_pair(std::size_t start, std::size_t end, std::vector<ContactEvent>& events) {
  const std::span pair = std::span(state_.contacts).subspan(start, end - start);
  const Participant& first = work_.participants[work_.links[start].first];
  const Participant& second = work_.participants[work_.links[start].second];
  const Fixed used = first.stop == second.stop ? relative_travel(first, second) : Fixed::max();
  const Fixed skin = std::min(first.skin, second.skin);
  const bool touched = any_touching(pair);
  Fixed total_load;
  std::size_t strongest = start;
  for (std::size_t position = start; position < end; ++position) {
    Contact& contact = state_.contacts[position];
    const auto [load, gap] = work_.solver.result(position);
    contact.allowance =
        static_cast<std::int32_t>(contact.allowance - std::min<std::int64_t>(used.raw(), contact.allowance));
    // Parting takes a wider gap than meeting, so that a light touch does not chatter.
    const Fixed reach = (contact.touching != 0 ? tuning::recycling_in_skins : tuning::slop_in_skins) * skin;
    contact.touching = load > 0 || gap <= reach ? 1 : 0;
    total_load += load;
    strongest = load > work_.solver.result(strongest).load ? position : strongest;
  }
  if (touched && !any_touching(pair)) {
    events.push_back(parting_of(state_, pair[0]));
  } else if (!touched && any_touching(pair)) {
    events.push_back({ContactEvent::Kind::began, touch_of(state_, state_.contacts[strongest]),
                      pair_masses(first.mass(), second.mass()).reduced * total_load});
  }
}

void Step::remove_lost_bodies() {
  for (const BodyId body : state_.lost) {
    remove_body(state_, body.index);
  }
}

}  // namespace pawl
