// Worlds and a game that use every feature, built in integers so that they are the same everywhere.
#pragma once

#include "pawl/sim/simulation.hpp"

namespace pawl::testing {

/// Mixed shapes that fall on a floor, a paddle and a stack, with bounces, scheduled actions and sleep.
World jumble(std::uint64_t seed, int count);
World pyramid(int base);
/// The smallest and largest bodies, the extreme mass ratios and speeds, far from the origin, at 240 ticks a second.
World extremes();

/// Changes the world through its API, as its own generator decides.
void meddle(World& world);

struct Shove {
  std::int8_t x = 0;
  std::int8_t z = 0;

  void fields(Fields& field) {
    field("x", x);
    field("z", z);
  }
};

/// Each seat rolls a ball about, and every contact that begins is counted.
class Marbles : public Game {
 public:
  struct Marble {
    Seat seat{};
    BodyId body{};

    void fields(Fields& field) {
      field("seat", seat);
      field("body", body);
    }
  };

  [[nodiscard]] GameIdentity identity() const override { return {.name = name}; }
  [[nodiscard]] std::unique_ptr<Game> clone() const override { return std::make_unique<Marbles>(*this); }
  void fields(Fields& field) override;
  void join(World& world, Seat seat) override;
  void leave(World& world, Seat seat) override;
  void step(World& world, std::span<const SeatIntent> intents) override;
  void present(const World& world, Frame& frame) const override;
  [[nodiscard]] Intent control(const Controls& controls) const override;
  [[nodiscard]] std::unique_ptr<Bot> make_bot(Seat seat, std::uint64_t seed) const override;

  std::string name = "marbles";
  std::vector<Marble> marbles;
  std::uint32_t contacts = 0;
};

}  // namespace pawl::testing
