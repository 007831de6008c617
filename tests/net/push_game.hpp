// The smallest game in which inputs and commands matter: each player rolls a ball, and a command makes it hop.
#pragma once

#include <array>
#include <memory>

#include "pawl/sim/simulation.hpp"

namespace pawl {

class PushBot final : public Bot {
 public:
  explicit PushBot(std::uint64_t seed) : random_(seed) {}

  Intent play(const Simulation& /*simulation*/) override {
    return {.input = {static_cast<std::uint8_t>(random_.below(5))},
            .commands = std::vector<Bytes>(random_.below(30) == 0 ? 1 : 0)};
  }

 private:
  Random random_;
};

class PushGame final : public Game {
 public:
  explicit PushGame(std::uint32_t rules_version = 1) : rules_version_(rules_version) {}

  [[nodiscard]] GameIdentity identity() const override { return {"push", rules_version_}; }
  [[nodiscard]] std::unique_ptr<Game> clone() const override { return std::make_unique<PushGame>(*this); }
  void fields(Fields& field) override { field("balls", balls_); }

  void join(World& world, Seat seat) override {
    ball(seat) = world.add({.shape = Sphere{}, .position = {0, 1, 2 + 2 * static_cast<int>(seat)}});
  }

  void leave(World& world, Seat seat) override { world.remove(ball(seat)); }

  void step(World& world, std::span<const SeatIntent> intents) override {
    for (const auto& [seat, intent, replaced] : intents) {
      Vector3 velocity = world.velocity(ball(seat));
      velocity.x = intent.input.empty() ? 0 : intent.input.front() - 2;
      velocity.y += intent.commands.size();
      world.set_velocity(ball(seat), velocity);
    }
  }

  void present(const World& /*world*/, Frame& /*frame*/) const override {}
  [[nodiscard]] Intent control(const Controls& /*controls*/) const override { return {}; }
  [[nodiscard]] std::unique_ptr<Bot> make_bot(Seat /*seat*/, std::uint64_t seed) const override {
    return std::make_unique<PushBot>(seed);
  }

 private:
  BodyId& ball(Seat seat) { return balls_.at(static_cast<std::size_t>(seat)); }

  std::uint32_t rules_version_;
  std::array<BodyId, 8> balls_{};
};

inline Simulation push_yard() {
  World world;
  world.add({.name = "ground", .type = BodyType::immovable, .shape = Box{{100, 1, 100}}, .position = {0, -0.5_fx, 0}});
  world.add({.name = "crate", .position = {0, 2, 0}});
  return {std::move(world), PushGame()};
}

}  // namespace pawl
