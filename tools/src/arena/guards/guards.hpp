// The minds of the guards. Their bodies are fighters.
#pragma once

#include <span>
#include <vector>

#include "arena/guards/mind.hpp"

namespace pawl::arena {

class Guards {
 public:
  /// Once, at the start: enlists a guard for each `guard` or `boss` mark.
  void muster(World& world, Battle& battle, std::span<const Mark> marks);
  /// After the players have acted, so the battle holds this tick's noises.
  void step(World& world, Battle& battle);
  void present(const World& world, const Battle& battle, Frame& frame) const;
  void fields(Fields& field);

 private:
  std::vector<Mind> minds_;
};

}  // namespace pawl::arena
