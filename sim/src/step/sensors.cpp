// Which bodies are inside sensors, and what changed.
#include <algorithm>
#include <iterator>

#include "step/step.hpp"
#include "tuning.hpp"

namespace pawl {
namespace {

/// At the end of the step or, for a body that was outside, at any time in it.
bool is_sensed(const Participant& sensor, const Participant& body, bool was_inside) {
  bool inside = false;
  for_each_piece_pair(sensor, body, 0, [&](const PiecePair& pair) {
    // Aiming inside keeps a body that only slides along the sensor out of it.
    const Fixed slop = tuning::slop_in_skins * std::min(sensor.skin, body.skin);
    inside = inside || pair.separation_at(1, {.give_up = 0}).gap < 0 ||
             (!was_inside && relative_travel(sensor, body) > body.geometry->thickness * tuning::fast_share &&
              first_approach(pair, -2 * slop, slop));
  });
  return inside;
}

}  // namespace

void Step::update_sensors() {
  state_.sensor_events.clear();
  auto& next = work_.next_overlaps;
  next.clear();
  // Nothing can change between two resting bodies.
  const auto rests = [this](BodyId body) { return state_.contains(body) && !state_.slots[body.index].awake; };
  std::ranges::copy_if(state_.overlaps, std::back_inserter(next), [&](const Overlap& overlap) {
    return rests(overlap.body) && rests(overlap.sensor) &&
           state_.properties_of(overlap.body.index).traits.type != BodyType::immovable;
  });
  for (const Scratch& scratch : work_.scratches) {
    for (const Link link : scratch.sensor_pairs) {
      const Participant& sensor = work_.participants[link.first];
      const Participant& body = work_.participants[link.second];
      const Overlap overlap{state_.id_of(sensor.index), state_.id_of(body.index)};
      if (body.properties->traits.type != BodyType::immovable &&
          is_sensed(sensor, body, std::ranges::binary_search(state_.overlaps, overlap))) {
        next.push_back(overlap);
      }
    }
  }
  std::ranges::sort(next);
  const auto report = [this](const std::vector<Overlap>& these, const std::vector<Overlap>& others,
                             SensorEvent::Kind kind) {
    for (const Overlap& overlap : these) {
      if (!std::ranges::binary_search(others, overlap)) {
        state_.sensor_events.push_back({kind, overlap.sensor, overlap.body});
      }
    }
  };
  if (next != state_.overlaps) {
    report(next, state_.overlaps, SensorEvent::Kind::entered);
    report(state_.overlaps, next, SensorEvent::Kind::left);
    std::ranges::sort(state_.sensor_events, {},
                      [](const SensorEvent& event) { return Overlap{event.sensor, event.body}; });
    state_.overlaps.swap(next);
  }
}

}  // namespace pawl
