// The short way to write a Game. docs/tutorial.md builds one.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>

#include "pawl/sim/game.hpp"
#include "pawl/sim/simulation.hpp"

namespace pawl {

/// One value for each seat, taken or not. It can be a field.
template <class Value>
class PerSeat {
 public:
  /// Throws std::out_of_range from `max_seats` upwards.
  Value& operator[](Seat seat) { return values_.at(static_cast<std::size_t>(seat)); }
  const Value& operator[](Seat seat) const { return values_.at(static_cast<std::size_t>(seat)); }

  void fields(Fields& field) { field("seats", values_); }

 private:
  std::array<Value, max_seats> values_{};
};

/// Where the stick or the keys point, in world axes: level, and no longer than 1.
inline Vector3 move_direction(const Controls& controls) {
  const Vector3 stick =
      rotate(Quaternion::from_axis_angle({0, 1, 0}, controls.yaw), {controls.right, 0, -controls.forward});
  return length(stick) > 1 ? normalized(stick) : stick;
}

/// A Game that is cloned by its copy constructor, and need write only `identity`, `fields`, `join`, `leave` and `step`:
///
///     class Sumo final : public pawl::BasicGame<Sumo> { ... };
///
/// Until it says otherwise, it shows only the bodies, and its players and bots do nothing.
template <class Rules>
class BasicGame : public Game {
 public:
  [[nodiscard]] std::unique_ptr<Game> clone() const override {
    return std::make_unique<Rules>(static_cast<const Rules&>(*this));
  }
  void present(const World& /*world*/, Frame& /*frame*/) const override {}
  [[nodiscard]] Intent control(const Controls& /*controls*/) const override { return {}; }
  [[nodiscard]] std::unique_ptr<Bot> make_bot(Seat seat, std::uint64_t seed) const override {
    return std::make_unique<ForgetfulBot>(seat, seed);
  }

  /// What a bot does in a seat that is taken. The generator is the bot's own. For a bot that remembers, override
  /// `make_bot` instead.
  [[nodiscard]] virtual Intent play_bot(const Simulation& /*match*/, Seat /*seat*/, Random& /*random*/) const {
    return {};
  }

 private:
  class ForgetfulBot final : public Bot {
   public:
    // Bots are given one seed, and must not all act alike.
    ForgetfulBot(Seat seat, std::uint64_t seed)
        : seat_(seat), random_(Random(seed).next() + static_cast<std::uint64_t>(seat)) {}

    Intent play(const Simulation& match) override {
      const bool seated = std::ranges::count(match.occupants(), seat_, &Occupant::seat) > 0;
      return seated ? static_cast<const BasicGame&>(match.game()).play_bot(match, seat_, random_) : Intent{};
    }

   private:
    Seat seat_;
    Random random_;
  };

  friend Rules;
  BasicGame() = default;
};

}  // namespace pawl
