// Players for the cases that need a match.
#pragma once

#include <utility>

#include "pawl/sim/simulation.hpp"

namespace pawl::bench {

/// They all join in the first tick.
class Bots {
 public:
  Bots(const Game& game, std::uint8_t count) {
    for (std::uint8_t number = 0; number < count; ++number) {
      joins_.push_back({.seat = Seat{number}, .name = "bot"});
      bots_.push_back(game.make_bot(Seat{number}, 1));
    }
  }

  Tick play(const Simulation& simulation) {
    Tick tick{.changes = std::exchange(joins_, {})};
    for (const std::unique_ptr<Bot>& bot : bots_) {
      tick.intents.push_back({static_cast<Seat>(tick.intents.size()), bot->play(simulation)});
    }
    return tick;
  }

 private:
  std::vector<SeatChange> joins_;
  std::vector<std::unique_ptr<Bot>> bots_;
};

}  // namespace pawl::bench
