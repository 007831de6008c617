// From bounds to the pairs that may touch.
#include <algorithm>

#include "step/step.hpp"
#include "tuning.hpp"
#include "world/residence.hpp"

namespace pawl {

/// Appends each resting body whose box meets this one.
void Step::find_neighbours(std::uint32_t mover, const GridBox& box, Scratch& scratch,
                           std::vector<Neighbour>& found) const {
  scratch.nearby.clear();
  state_.resting.query(box, scratch.nearby);
  for (const std::uint32_t index : scratch.nearby) {
    found.push_back({mover, index});
  }
}

void Step::find_resting_pairs() {
  // The tree holds bare bounds, so the search adds the most that `enter` can.
  const Fixed margin = half(tuning::margin_in_skins * tuning::thickest_skin + gravity_margin_);
  work_.neighbour_collector.collect(team_, work_.movers.size(), grains::bodies, work_.neighbours,
                                    [&](Portion portion, auto& found) {
                                      for (const PairCache::Mover& mover : portion.of(std::span(work_.movers))) {
                                        find_neighbours(mover.index, grid_box_of(grown(mover.bounds, margin)),
                                                        work_.scratches[portion.worker], found);
                                      }
                                    });
  work_.resting_pairs.clear();
  for (const auto [mover, index] : work_.neighbours) {
    enlist(index);
    work_.resting_pairs.push_back(pair_of(mover, index));
  }
  std::ranges::sort(work_.resting_pairs);
}

/// Returns whether any woke, in which case the pairs must be found again.
bool Step::wake_touched_islands() {
  if (std::ranges::none_of(std::span(work_.participants).subspan(state_.awake.size()), &Participant::asleep)) {
    return false;
  }
  work_.to_wake.clear();
  std::vector<PieceHit>& hits = work_.scratches[0].hits;
  for (const PairKey pair : work_.resting_pairs) {
    const Participant& first = work_.participants[link_for(pair).first];
    const Participant& second = work_.participants[link_for(pair).second];
    if ((first.asleep || second.asleep) && overlap(first.bounds, second.bounds) && can_collide(first, second)) {
      hits.clear();
      add_hits(first, second, hits);
      if (!std::ranges::all_of(hits, &PieceHit::missed)) {
        work_.to_wake.push_back((first.asleep ? first : second).index);
      }
    }
  }
  wake_bodies(state_, work_.to_wake);
  return !work_.to_wake.empty();
}

void Step::find_pairs() {
  const std::span awake_pairs = work_.pair_cache.update(work_.movers, team_);
  work_.pair_collector.collect(
      team_, awake_pairs.size(), grains::pairs, work_.solid_pairs, [&](Portion portion, auto& solid) {
        KeyFinder joined(work_.joined);
        visit_merged(awake_pairs, portion.begin, portion.end, work_.resting_pairs, [&](PairKey pair) {
          sort_pair(link_for(pair), joined.has(pair), work_.scratches[portion.worker], solid);
        });
      });
  work_.grounds.clear();
  for (const Scratch& scratch : work_.scratches) {
    work_.grounds.insert(work_.grounds.end(), scratch.grounds.begin(), scratch.grounds.end());
  }
  std::ranges::sort(work_.grounds);
}

/// Sorts a pair that really is near into those that may touch or those with a sensor.
void Step::sort_pair(Link link, bool joined, Scratch& scratch, std::vector<Link>& solid) const {
  const Participant& first = work_.participants[link.first];
  const Participant& second = work_.participants[link.second];
  if (!overlap(first.bounds, second.bounds) || !layers_meet(first, second)) {
    return;
  }
  if (first.sensor != second.sensor) {
    scratch.sensor_pairs.push_back(first.sensor ? link : Link{link.second, link.first});
  }
  // A body that still sleeps was just found not to touch.
  if (joined || first.sensor || second.sensor || first.asleep || second.asleep || !(first.dynamic || second.dynamic) ||
      is_overrun(first, second)) {
    return;
  }
  solid.push_back(link);
  if (first.dynamic != second.dynamic) {
    scratch.grounds.push_back(first.dynamic ? Neighbour{first.index, second.index}
                                            : Neighbour{second.index, first.index});
  }
}

}  // namespace pawl
