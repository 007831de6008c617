#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "pawl/sim/game.hpp"

namespace pawl {

struct Occupant {
  Seat seat{};
  std::string name{};

  void fields(Fields& field);
};

/// The whole state of a match, as a value: state[n + 1] = step(state[n], tick[n]).
class Simulation {
 public:
  /// Starts at tick 0, with a copy of the game and no seat taken.
  Simulation(World world, const Game& game);
  Simulation(const Simulation& other);
  Simulation(Simulation&& other) noexcept = default;
  Simulation& operator=(const Simulation& other);
  Simulation& operator=(Simulation&& other) noexcept = default;
  ~Simulation() = default;

  /// Takes any tick: joins of taken seats, and leaves and intents of free ones, are ignored.
  void step(const Tick& tick, const Execution& execution = {});

  /// The number of ticks taken, paused ones included.
  [[nodiscard]] TickNumber tick() const { return match_.tick; }
  [[nodiscard]] const World& world() const { return world_; }
  /// A change made here, outside the tick log, is a desync in a shared match.
  World& world() { return world_; }
  [[nodiscard]] const Game& game() const { return *game_; }
  /// In order of seat.
  [[nodiscard]] std::span<const Occupant> occupants() const { return match_.occupants; }

  [[nodiscard]] Hash hash() const;
  [[nodiscard]] Bytes save() const;
  /// Loads into a copy of `game`. Throws InputError if the snapshot is invalid or belongs to another game.
  static Simulation load(ByteView snapshot, const Game& game);

  /// Replaces the frame's content.
  void present(Frame& frame) const;

 private:
  struct Match {
    TickNumber tick = 0;
    std::vector<Occupant> occupants;

    void fields(Fields& field);
  };

  void change_seat(const SeatChange& change);

  World world_;
  std::unique_ptr<Game> game_;
  Match match_;
};

}  // namespace pawl
