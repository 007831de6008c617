// From bounds to pairs, and from pairs to the step's contacts.
#include <algorithm>
#include <iterator>

#include "dynamics/contact_update.hpp"
#include "step/step.hpp"
#include "tuning.hpp"
#include "world/residence.hpp"

namespace pawl {

void Step::find_pairs() {
  // The tree holds bare bounds, so the search adds the most that `place` can.
  const Fixed resting_margin = half(tuning::margin_in_skins * tuning::thickest_skin + gravity_margin_);
  work_.resting_pairs.clear();
  for (const PairCache::Mover& mover : work_.movers) {
    work_.nearby.clear();
    state_.resting.query(grid_box_of(grown(mover.bounds, resting_margin)), work_.nearby);
    for (const std::uint32_t index : work_.nearby) {
      if (overlap(mover.bounds, work_.participants[enlist(index)].bounds)) {
        work_.resting_pairs.push_back(pair_of(mover.index, index));
      }
    }
  }
  std::ranges::sort(work_.resting_pairs);
  work_.pairs.clear();
  std::ranges::merge(work_.pair_cache.update(work_.movers), work_.resting_pairs, std::back_inserter(work_.pairs));
}

/// Returns whether any woke, in which case the pairs must be found again.
bool Step::wake_touched_islands() {
  work_.to_wake.clear();
  for (const PairKey pair : work_.resting_pairs) {
    const Link link{work_.participant_of[first_of(pair)], work_.participant_of[second_of(pair)]};
    const Participant& resting = work_.participants[std::max(link.first, link.second)];
    if (resting.asleep &&
        manifold_of(work_.participants[link.first], work_.participants[link.second], gravity_margin_).count != 0) {
      work_.to_wake.push_back(resting.index);
    }
  }
  wake_bodies(state_, work_.to_wake);
  return !work_.to_wake.empty();
}

/// Both the pairs and the last step's contacts are in order, so one walk matches them.
void Step::update_contacts() {
  auto& next = work_.next_contacts;
  next.clear();
  work_.links.clear();
  const auto end = [this](const Contact& contact) {
    if (contact.touching != 0) {
      state_.events.push_back(parting_of(state_, contact));
    }
  };
  const Fixed substep_rate = state_.definition.tick_rate * tuning::substeps;
  auto old = state_.contacts.cbegin();
  for (const PairKey pair : work_.pairs) {
    const Link link{work_.participant_of[first_of(pair)], work_.participant_of[second_of(pair)]};
    const Participant& first = work_.participants[link.first];
    const Participant& second = work_.participants[link.second];
    // A body that still sleeps was just found not to touch.
    if (!overlap(first.bounds, second.bounds) || !(first.dynamic || second.dynamic) || first.asleep || second.asleep) {
      continue;
    }
    for (; old != state_.contacts.cend() && old->key() < pair; ++old) {
      end(*old);
    }
    const Contact* previous = old != state_.contacts.cend() && old->key() == pair ? &*old : nullptr;
    if (previous != nullptr && relative_travel(first, second).raw() < previous->allowance) {
      next.push_back(*previous);
    } else if (const Manifold manifold = manifold_of(first, second, gravity_margin_); manifold.count != 0) {
      next.push_back(make_contact(first, second, manifold, previous, substep_rate));
    } else {
      continue;
    }
    work_.links.push_back(link);
    old += previous != nullptr ? 1 : 0;
  }
  std::for_each(old, state_.contacts.cend(), end);
  state_.contacts.swap(next);
}

}  // namespace pawl
