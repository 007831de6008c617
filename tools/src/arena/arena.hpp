#pragma once

#include <vector>

#include "arena/avatar.hpp"
#include "arena/claims.hpp"

namespace pawl::arena {

/// Players run, jump, shove, carry and throw, and score for what they knock down. It works in any scene.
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

  /// Null if the seat is free.
  [[nodiscard]] const Avatar* avatar(Seat seat) const;
  /// Whether the body is a player, or is carried by one.
  [[nodiscard]] bool is_taken(BodyId body) const;

 private:
  void play(World& world, Avatar& avatar, const Wish& wish);
  void use_hands(World& world, Avatar& avatar, const Wish& wish);
  void claim(const World& world, BodyId body, Seat seat);
  void keep_score(const World& world);

  std::vector<Avatar> avatars_;
  Claims claims_;
};

}  // namespace pawl::arena
