#pragma once

#include "arena/battle.hpp"
#include "arena/guards/guards.hpp"

namespace pawl::arena {

/// Everyone against everyone, with sword, guns and whatever lies about. It works in any scene.
class Arena final : public Game {
 public:
  [[nodiscard]] GameIdentity identity() const override;
  [[nodiscard]] std::unique_ptr<Game> clone() const override;
  void fields(Fields& field) override;

  void join(World& world, Seat seat) override;
  void leave(World& world, Seat seat) override;
  void step(World& world, std::span<const SeatIntent> intents) override;

  void present(const World& world, Frame& frame) const override;
  [[nodiscard]] Intent control(const Controls& controls) const override;
  [[nodiscard]] std::unique_ptr<Bot> make_bot(Seat seat, std::uint64_t seed) const override;

  /// Empty until the first join or step, which reads the scene's marks and takes them out of the world.
  [[nodiscard]] const Battle& battle() const { return battle_; }

 private:
  void open(World& world);

  bool opened_ = false;
  Battle battle_;
  Guards guards_;
};

}  // namespace pawl::arena
