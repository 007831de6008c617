#include "match/outcome.hpp"

#include <algorithm>

#include "match/column_difference.hpp"

namespace pawl {
namespace {

std::string shown_as(const std::string& line) { return "'" + line + "'"; }

std::string shown_as(const Player& player) {
  return "score " + std::to_string(player.score) + (player.life ? ", life " + to_string(*player.life) : "") +
         (player.status.empty() ? "" : ", status " + shown_as(player.status));
}

std::string shown_as(const Item& item) {
  const Vector3& place = item.pose.position;
  return shown_as(item.name) + " at " + to_string(place.x) + ", " + to_string(place.y) + ", " + to_string(place.z);
}

std::string shown_as(const Effect& effect) { return "kind " + std::to_string(static_cast<int>(effect.kind)); }

Difference vague_difference(std::string field) { return {{}, std::move(field), "one value", "another"}; }

template <class Element>
Difference list_difference(const std::string& name, const std::vector<Element>& first,
                           const std::vector<Element>& second) {
  const auto [a, b] = std::ranges::mismatch(first, second);
  const Difference found{{},
                         "frame." + name + "[" + std::to_string(a - first.begin()) + "]",
                         a == first.end() ? absent_value : shown_as(*a),
                         b == second.end() ? absent_value : shown_as(*b)};
  return found.first_value == found.second_value ? vague_difference(found.field) : found;
}

Difference frame_difference(const Frame& first, const Frame& second) {
  if (first.players != second.players) {
    return list_difference("players", first.players, second.players);
  }
  if (first.text != second.text) {
    return list_difference("text", first.text, second.text);
  }
  if (first.items != second.items) {
    return list_difference("items", first.items, second.items);
  }
  if (first.effects != second.effects) {
    return list_difference("effects", first.effects, second.effects);
  }
  return vague_difference("frame.surroundings");
}

}  // namespace

TickOutcome outcome_of(const Simulation& simulation) {
  TickOutcome outcome{.hash = simulation.hash()};
  simulation.present(outcome.frame);
  return outcome;
}

Difference difference_between(const Simulation& match, const Simulation& other, const TickOutcome& outcome) {
  if (outcome.error) {
    return {{}, "the step", "no error", "the error " + shown_as(*outcome.error)};
  }
  if (outcome.hash == match.hash()) {
    return frame_difference(outcome_of(match).frame, outcome.frame);
  }
  return first_difference(match.save(), other.save())
      .value_or(Difference{{}, "hash", to_string(match.hash()), to_string(outcome.hash)});
}

}  // namespace pawl
