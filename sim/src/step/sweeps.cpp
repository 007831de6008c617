// Contacts stop whatever could be foreseen. What the solver itself set flying, or what turns too fast for straight
// rows, is swept along its real path here and held back where it meets something. It keeps its velocity, and the next
// step's contacts take over.
#include <algorithm>

#include "step/step.hpp"
#include "tuning.hpp"

namespace pawl {
namespace {

/// From the start to the end of its real path, or more.
GridBox swept_box(const Participant& body) {
  return grid_box_of(swept(grown(bounds_of(body.geometry->envelope, body.frame), body.bounded_sweep()), body.travel));
}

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
  work_.fast.clear();
  for (std::uint32_t position = 0; position < state_.awake.size(); ++position) {
    const Participant& body = work_.participants[position];
    if (!body.sensor && motion_of(body) > body.geometry->thickness * tuning::fast_share) {
      work_.fast.push_back(position);
    }
  }
  if (work_.fast.empty()) {
    return;
  }
  find_fast_pairs();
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

void Step::find_fast_pairs() {
  work_.swept_boxes.resize(state_.awake.size());
  for (std::size_t position = 0; position < state_.awake.size(); ++position) {
    work_.swept_boxes[position] = swept_box(work_.participants[position]);
  }
  work_.swept_tree.build(work_.swept_boxes);
  work_.fast_pairs.clear();
  for (const std::uint32_t position : work_.fast) {
    const auto consider = [&](std::uint32_t other) {
      const Participant& a = work_.participants[position];
      const Participant& b = work_.participants[other];
      if (other != position && (a.dynamic || b.dynamic) && can_collide(a, b)) {
        work_.fast_pairs.push_back(a.index < b.index ? Link{position, other} : Link{other, position});
      }
    };
    work_.swept_tree.query(work_.swept_boxes[position], consider);
    work_.nearby.clear();
    state_.resting.query(work_.swept_boxes[position], work_.nearby);
    for (const std::uint32_t index : work_.nearby) {
      consider(enlist(index));
    }
  }
  std::ranges::sort(work_.fast_pairs, {}, [this](Link link) {
    return pair_of(work_.participants[link.first].index, work_.participants[link.second].index);
  });
  work_.fast_pairs.erase(std::ranges::unique(work_.fast_pairs).begin(), work_.fast_pairs.end());
}

/// Returns whether either body now stops earlier.
bool Step::hold_back(Link link) {
  const Participant& first = work_.participants[link.first];
  const Participant& second = work_.participants[link.second];
  if (!could_pass_through(first, second) || !may_touch(first, second)) {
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
