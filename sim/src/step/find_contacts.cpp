// From pairs to the step's contacts.
#include <algorithm>

#include "state/buffers.hpp"
#include "step/step.hpp"
#include "tuning.hpp"

namespace pawl {

void Step::update_contacts() {
  work_.contact_collector.collect(team_, work_.solid_pairs.size(), grains::near_pairs, state_.contacts,
                                  [this](Portion portion, auto& next) { update_pairs(portion, next); });
}

/// Both the pairs and the last step's contacts are in order, so one walk matches them.
void Step::update_pairs(Portion portion, std::vector<Contact>& next) {
  Scratch& scratch = work_.scratches[portion.worker];
  const auto first_old = [this](std::size_t pair) {
    if (pair == work_.solid_pairs.size()) {
      return state_.contacts.size();
    }
    const auto found = std::ranges::lower_bound(state_.contacts, key_for(work_.solid_pairs[pair]), {}, &Contact::key);
    return static_cast<std::size_t>(found - state_.contacts.begin());
  };
  std::span<const Contact> old = std::span(state_.contacts)
                                     .first(first_old(portion.end))
                                     .subspan(portion.begin == 0 ? 0 : first_old(portion.begin));
  const auto take_old = [&old] {
    const std::span pair = old.first(pair_length(old));
    old = old.subspan(pair.size());
    return pair;
  };
  const auto end = [&](std::span<const Contact> pair) {
    if (any_touching(pair)) {
      scratch.events.push_back(parting_of(state_, pair[0]));
    }
  };
  const Fixed substep_rate = state_.definition.tick_rate * tuning::substeps;
  for (std::size_t position = portion.begin; position < portion.end; ++position) {
    prefetch(work_.participants[work_.solid_pairs[std::min(position + 2, portion.end - 1)].second]);
    const Link link = work_.solid_pairs[position];
    const Participant& first = work_.participants[link.first];
    const Participant& second = work_.participants[link.second];
    const PairKey key = pair_of(first.index, second.index);
    while (!old.empty() && old[0].key() < key) {
      end(take_old());
    }
    const std::span previous = !old.empty() && old[0].key() == key ? take_old() : std::span<const Contact>();
    const std::size_t start = next.size();
    if (!previous.empty() &&
        relative_travel(first, second).raw() < std::ranges::min_element(previous, {}, &Contact::allowance)->allowance) {
      for (const Contact& contact : previous) {
        next.push_back(contact);
      }
    } else {
      find_pair_hits(link, previous.empty() ? Vector3{} : expanded(previous[0].normal), scratch);
      scratch.contact_maker.make(scratch.hits, previous, substep_rate, next);
    }
    if (next.size() == start) {
      end(previous);
    }
  }
  while (!old.empty()) {
    end(take_old());
  }
}

void Step::link_contacts() {
  resize_snugly(work_.links, state_.contacts.size());
  team_.each(work_.links.size(), grains::contacts, [this](std::size_t position) {
    const Contact& contact = state_.contacts[position];
    work_.links[position] = link_of(contact, link_for(contact.key()), work_.participants);
  });
}

}  // namespace pawl
