// From bounds to pairs, and from pairs to the step's contacts.
#include <algorithm>
#include <iterator>

#include "step/step.hpp"
#include "tuning.hpp"
#include "world/residence.hpp"

namespace pawl {

void Step::find_pairs() {
  // The tree holds bare bounds, so the search adds the most that `enter` can.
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
    const Participant& first = work_.participants[work_.participant_of[first_of(pair)]];
    const Participant& second = work_.participants[work_.participant_of[second_of(pair)]];
    if ((first.asleep || second.asleep) && can_collide(first, second)) {
      work_.hits.clear();
      add_hits(first, second, work_.hits);
      if (!std::ranges::all_of(work_.hits, &PieceHit::missed)) {
        work_.to_wake.push_back((first.asleep ? first : second).index);
      }
    }
  }
  wake_bodies(state_, work_.to_wake);
  return !work_.to_wake.empty();
}

/// Sorts the pairs that really are near into those that may touch and those with a sensor.
void Step::sort_pairs() {
  work_.solid_pairs.clear();
  work_.sensor_pairs.clear();
  work_.grounds.clear();
  for (const PairKey pair : work_.pairs) {
    const Link link{work_.participant_of[first_of(pair)], work_.participant_of[second_of(pair)]};
    const Participant& first = work_.participants[link.first];
    const Participant& second = work_.participants[link.second];
    if (!overlap(first.bounds, second.bounds) || !layers_meet(first, second)) {
      continue;
    }
    if (first.sensor != second.sensor) {
      work_.sensor_pairs.push_back(first.sensor ? link : Link{link.second, link.first});
    }
    // A body that still sleeps was just found not to touch.
    if (first.sensor || second.sensor || first.asleep || second.asleep || !(first.dynamic || second.dynamic) ||
        !may_touch(first, second)) {
      continue;
    }
    work_.solid_pairs.push_back(link);
    if (first.dynamic != second.dynamic) {
      work_.grounds.push_back(first.dynamic ? link : Link{link.second, link.first});
    }
  }
  // By index, since resting bodies are enlisted in whatever order the tree gives.
  std::ranges::sort(work_.grounds, {},
                    [this](Link link) { return std::pair(link.first, work_.participants[link.second].index); });
  work_.ground_hits.clear();
  work_.ground_hits_of.assign(state_.awake.size(), std::nullopt);
}

/// Both the pairs and the last step's contacts are in order, so one walk matches them.
void Step::update_contacts() {
  sort_pairs();
  auto& next = work_.next_contacts;
  next.clear();
  work_.links.clear();
  std::span<const Contact> old = state_.contacts;
  const auto take_old = [&old] {
    const std::span pair = old.first(pair_length(old));
    old = old.subspan(pair.size());
    return pair;
  };
  const auto end = [this](std::span<const Contact> pair) {
    if (any_touching(pair)) {
      state_.events.push_back(parting_of(state_, pair[0]));
    }
  };
  const Fixed substep_rate = state_.definition.tick_rate * tuning::substeps;
  for (const Link link : work_.solid_pairs) {
    const Participant& first = work_.participants[link.first];
    const Participant& second = work_.participants[link.second];
    const PairKey key = pair_of(first.index, second.index);
    while (!old.empty() && old[0].key() < key) {
      end(take_old());
    }
    const std::span previous = !old.empty() && old[0].key() == key ? take_old() : std::span<const Contact>();
    if (!previous.empty() &&
        relative_travel(first, second).raw() < std::ranges::min_element(previous, {}, &Contact::allowance)->allowance) {
      next.insert(next.end(), previous.begin(), previous.end());
    } else {
      find_pair_hits(link);
      work_.contact_maker.make(work_.hits, previous, substep_rate, next);
    }
    if (next.size() == work_.links.size()) {
      end(previous);
    }
    while (work_.links.size() < next.size()) {
      work_.links.push_back(link);
    }
  }
  while (!old.empty()) {
    end(take_old());
  }
  state_.contacts.swap(next);
}

}  // namespace pawl
