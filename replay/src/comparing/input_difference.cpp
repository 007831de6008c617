#include "comparing/input_difference.hpp"

#include <algorithm>

namespace pawl::replay {
namespace {

Intent intent_of(const Tick& tick, Seat seat) {
  const auto found = std::ranges::find(tick.intents, seat, &SeatIntent::seat);
  return found == tick.intents.end() ? Intent{} : found->intent;
}

}  // namespace

std::optional<InputDifference> input_difference(TickNumber number, const Tick& first, const Tick& second) {
  if (first == second) {
    return std::nullopt;
  }
  if (first.changes != second.changes) {
    const auto [a, b] = std::ranges::mismatch(first.changes, second.changes);
    const bool renamed =
        a != first.changes.end() && b != second.changes.end() && a->seat == b->seat && a->kind == b->kind;
    return InputDifference{number, (a != first.changes.end() ? a : b)->seat, renamed ? "name" : "joining or leaving"};
  }
  if (first.paused != second.paused) {
    return InputDifference{number, std::nullopt, "pause"};
  }
  for (std::size_t place = 0; place < max_seats; ++place) {
    const auto seat = static_cast<Seat>(place);
    const Intent a = intent_of(first, seat);
    const Intent b = intent_of(second, seat);
    if (a != b) {
      return InputDifference{number, seat, a.input != b.input ? "input" : "commands"};
    }
  }
  return std::nullopt;
}

}  // namespace pawl::replay
