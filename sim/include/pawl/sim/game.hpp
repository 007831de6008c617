// The rules that a user brings.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <string>

#include "pawl/sim/fields.hpp"
#include "pawl/sim/frame.hpp"
#include "pawl/sim/tick.hpp"
#include "pawl/sim/world.hpp"

namespace pawl {

class Simulation;

struct Button {
  bool held = false;
  /// It went down since the controls were last read.
  bool pressed = false;
};

/// What a person is doing, whatever the device.
struct Controls {
  /// From -1 to 1, as the camera sees it.
  Fixed right{};
  Fixed forward{};
  /// The camera's heading about y in [-pi, pi]: 0 looks along -z, and more turns left.
  Fixed yaw{};
  /// Radians above the horizon.
  Fixed pitch{};
  Button jump{};
  Button run{};
  Button primary{};
  Button secondary{};
  /// For whatever is at hand: a switch, a vehicle, a thing to pick up.
  Button use{};
  /// A game gives these their meanings. On a keyboard they are Q, R, G and T.
  std::array<Button, 4> extra{};
  /// The number from 1 to 9 that was pressed since the controls were last read, or 0.
  std::uint8_t number = 0;
};

/// Plays one seat. It runs on one peer and is not state: it reaches the match only through its intents.
class Bot {
 public:
  Bot() = default;
  Bot(const Bot&) = delete;
  Bot& operator=(const Bot&) = delete;
  virtual ~Bot() = default;

  /// Its seat may not have joined yet in the state that it is shown.
  virtual Intent play(const Simulation& simulation) = 0;
};

/// Peers and recordings agree on rules by this. Raise the version when the same inputs would end differently.
struct GameIdentity {
  std::string name{};
  std::uint32_t rules_version = 1;

  friend bool operator==(const GameIdentity&, const GameIdentity&) = default;
};

/// Rules and their state. Whatever can change a later tick must be in `fields`.
class Game {
 public:
  virtual ~Game() = default;

  [[nodiscard]] virtual GameIdentity identity() const = 0;
  [[nodiscard]] virtual std::unique_ptr<Game> clone() const = 0;
  virtual void fields(Fields& field) = 0;

  /// A free seat is taken, or a taken one is left.
  virtual void join(World& world, Seat seat) = 0;
  virtual void leave(World& world, Seat seat) = 0;
  /// Runs before each physics step, with one intent for each taken seat, in order. Intents may hold any bytes.
  virtual void step(World& world, std::span<const SeatIntent> intents) = 0;

  /// Adds to a frame that already holds the bodies and the players' names.
  virtual void present(const World& world, Frame& frame) const = 0;
  [[nodiscard]] virtual Intent control(const Controls& controls) const = 0;
  [[nodiscard]] virtual std::unique_ptr<Bot> make_bot(Seat seat, std::uint64_t seed) const = 0;

 protected:
  Game() = default;
  Game(const Game&) = default;
  Game& operator=(const Game&) = default;
};

}  // namespace pawl
