#pragma once

#include <concepts>
#include <cstddef>
#include <typeinfo>

#include "pawl/sim/game.hpp"

namespace pawl::detail {

/// Any game converts to this, which keeps the size of its type: the sync test looks there for unlisted members.
class SizedGame {
 public:
  template <std::derived_from<Game> Rules>
  SizedGame(const Rules& game)  // NOLINT(google-explicit-constructor)
      : game_(&game), bytes_(typeid(game) == typeid(Rules) ? sizeof(Rules) : 0) {}

  [[nodiscard]] const Game& game() const { return *game_; }
  /// 0 if the game was given as one of its bases.
  [[nodiscard]] std::size_t bytes() const { return bytes_; }

 private:
  const Game* game_;
  std::size_t bytes_;
};

}  // namespace pawl::detail
