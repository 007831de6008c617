#pragma once

#include <vector>

#include "pawl/sim/game.hpp"

namespace pawl::arena {

/// Who set what moving. A claim spreads by touch, so whoever hits a tower's foot scores for all that falls.
/// Only things in motion are listed, so a large sleeping scene costs nothing here.
class Claims {
 public:
  void stake(const World& world, BodyId body, Seat seat);
  void forget(Seat seat);
  /// Returns a seat for each thing that has now been knocked down. Players' bodies are never claimed.
  std::vector<Seat> update(const World& world, std::span<const BodyId> players);

  void fields(Fields& field) { field("list", claims_); }

 private:
  struct Claim {
    BodyId body{};
    Seat seat{};
    /// Where the thing was when it was claimed.
    Fixed height{};
    TickNumber expiry = 0;
    bool scored = false;

    void fields(Fields& field);
  };

  Claim* find(BodyId body);

  std::vector<Claim> claims_;
};

}  // namespace pawl::arena
