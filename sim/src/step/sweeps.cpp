// Contacts stop whatever could be foreseen. What the solver itself set flying, or what turns too fast for straight
// rows, is swept along its real path here and held back where it meets something. It keeps its velocity, and the next
// step's contacts take over.
#include <algorithm>

#include "step/step.hpp"
#include "tuning.hpp"

namespace pawl {
namespace {

Fixed haste_of(const Participant& body) { return motion_of(body) - body.geometry->thickness * tuning::fast_share; }

bool could_pass_through(const Participant& a, const Participant& b) {
  return motion_between(a, b) > (a.geometry->thickness + b.geometry->thickness) * tuning::fast_share;
}

Fixed tolerated_overlap(const Participant& a, const Participant& b) {
  const auto [thinner, thicker] = std::minmax(a.geometry->thickness, b.geometry->thickness);
  return std::min((thinner + thicker) * tuning::fast_share,
                  std::max(2 * tuning::fast_share * thinner, tuning::tolerated_overlap));
}

/// When the pieces touch, if they go on to overlap by more than is tolerated.
std::optional<Fixed> time_to_stop(const PiecePair& pair, Fixed tolerated) {
  const Fixed slop = tuning::slop_in_skins * std::min(pair.first->skin, pair.second->skin);
  const Fixed start = pair.separation_at(0, {.give_up = 2 * slop, .precision = half(half(tolerated))}).gap;
  // A pair that is already too deep may move in every way but deeper.
  const Fixed limit = std::min(-tolerated, start - half(tolerated));
  const auto too_deep = first_approach(pair, limit, half(half(tolerated)));
  const bool one_way = pair.first->properties->traits.one_way || pair.second->properties->traits.one_way;
  if (!too_deep || (one_way && start < -tolerated)) {
    return std::nullopt;
  }
  const auto touch = start > 2 * slop ? first_approach(pair, 0, slop) : too_deep;
  if (!is_from_above(*pair.first, *pair.second, touch.value_or(*too_deep).normal)) {
    return std::nullopt;
  }
  return std::min(touch.value_or(*too_deep).time, too_deep->time);
}

}  // namespace

void Step::sweep_fast_bodies() {
  work_.carries.clear();
  find_fast_bodies();
  if (work_.fast.empty()) {
    return;
  }
  find_fast_pairs();
  find_fast_resting_pairs();
  bool changed = true;
  for (int round = 0; round < tuning::sweep_rounds && changed; ++round) {
    changed = false;
    for (const Link link : work_.fast_pairs) {
      const bool news =
          round == 0 || work_.participants[link.first].stop < 1 || work_.participants[link.second].stop < 1;
      changed = (news && hold_back(link)) || changed;
    }
  }
  // A body that met something else first never met its carrier.
  std::erase_if(work_.carries,
                [this](const Carry& carry) { return work_.participants[carry.load].stop != carry.time; });
  drop_blocked_carries();
}

/// Nothing is carried into the static ground that it lies on.
void Step::drop_blocked_carries() {
  for (std::size_t position = 0; position < state_.contacts.size() && !work_.carries.empty(); ++position) {
    const Link link = work_.links[position];
    const bool on_first = work_.participants[link.first].dynamic;
    if (work_.participants[on_first ? link.second : link.first].properties->traits.type != BodyType::immovable) {
      continue;
    }
    const Vector3 inwards = expanded(state_.contacts[position].normal) * (on_first ? 1 : -1);
    const Fixed room = work_.solver.result(position).gap;
    std::erase_if(work_.carries, [&](const Carry& carry) {
      return carry.load == (on_first ? link.first : link.second) &&
             dot(work_.participants[carry.carrier].travel, inwards) * (1 - carry.time) >
                 std::max<Fixed>(room, 0) + work_.participants[carry.load].skin;
    });
  }
}

void Step::find_fast_bodies() {
  work_.haste.resize(state_.awake.size());
  work_.fast_collector.collect(team_, state_.awake.size(), grains::contacts, work_.fast,
                               [this](Portion portion, auto& fast) {
                                 for (std::size_t position = portion.begin; position < portion.end; ++position) {
                                   const Participant& body = work_.participants[position];
                                   work_.haste[position] = haste_of(body);
                                   if (work_.haste[position] > 0 && !body.sensor) {
                                     fast.push_back(static_cast<std::uint32_t>(position));
                                   }
                                 }
                               });
}

/// Most paths end within the roomy boxes that were made for them, and so the cache has little to add.
void Step::find_fast_pairs() {
  work_.swept_boxes.resize(state_.awake.size());
  team_.each(state_.awake.size(), grains::bodies, [this](std::size_t position) {
    const Participant& body = work_.participants[position];
    const Bounds path = swept(grown(work_.still_bounds[position], body.bounded_sweep()), body.travel);
    work_.swept_boxes[position] = grid_box_of(path);
    work_.movers[position] = {.index = body.index, .bounds = merged(body.bounds, path), .travel = body.travel};
  });
  const std::span pairs = work_.pair_cache.update(work_.movers, team_);
  work_.fast_pair_collector.collect(team_, pairs.size(), grains::pairs, work_.fast_pairs,
                                    [&](Portion portion, auto& found) {
                                      KeyFinder joined(work_.joined);
                                      for (const PairKey pair : portion.of(pairs)) {
                                        const Link link = link_for(pair);
                                        if (work_.haste[link.first] + work_.haste[link.second] > 0 &&
                                            overlap(work_.swept_boxes[link.first], work_.swept_boxes[link.second]) &&
                                            !joined.has(pair) && may_stop(link)) {
                                          found.push_back(link);
                                        }
                                      }
                                    });
}

void Step::find_fast_resting_pairs() {
  work_.neighbour_collector.collect(team_, work_.fast.size(), grains::bodies, work_.neighbours,
                                    [&](Portion portion, auto& found) {
                                      for (const std::uint32_t position : portion.of(std::span(work_.fast))) {
                                        find_neighbours(work_.movers[position].index, work_.swept_boxes[position],
                                                        work_.scratches[portion.worker], found);
                                      }
                                    });
  const std::size_t awake_pairs = work_.fast_pairs.size();
  for (const auto [mover, index] : work_.neighbours) {
    enlist(index);
    const PairKey pair = pair_of(mover, index);
    if (const Link link = link_for(pair);
        could_pass_through(work_.participants[link.first], work_.participants[link.second]) && may_stop(link) &&
        !std::ranges::binary_search(work_.joined, pair)) {
      work_.fast_pairs.push_back(link);
    }
  }
  if (work_.fast_pairs.size() > awake_pairs) {
    std::ranges::sort(work_.fast_pairs, {}, [this](Link link) { return key_for(link); });
  }
}

bool Step::may_stop(Link link) const {
  const Participant& first = work_.participants[link.first];
  const Participant& second = work_.participants[link.second];
  return (first.dynamic || second.dynamic) && can_collide(first, second) && !is_overrun(first, second);
}

/// Returns whether either body now stops earlier.
bool Step::hold_back(Link link) {
  const Participant& first = work_.participants[link.first];
  const Participant& second = work_.participants[link.second];
  if (!could_pass_through(first, second)) {
    return false;
  }
  const Fixed tolerated = tolerated_overlap(first, second);
  Fixed time = 1;
  for_each_piece_pair(first, second, 0,
                      [&](const PiecePair& pair) { time = std::min(time, time_to_stop(pair, tolerated).value_or(1)); });
  bool changed = false;
  for (const auto& [own, other] : {link, Link{link.second, link.first}}) {
    Participant& body = work_.participants[own];
    const Participant& met = work_.participants[other];
    // A slow body is left alone: it cannot make matters much worse, and a hitch in its motion would show.
    const bool carried = !met.dynamic && motion_of(met) > half(tolerated);
    if (body.dynamic && time < body.stop && (carried || motion_of(body) > half(tolerated))) {
      body.stop = time;
      changed = true;
      if (carried) {
        work_.carries.push_back({own, other, time});
      }
    }
  }
  return changed;
}

}  // namespace pawl
