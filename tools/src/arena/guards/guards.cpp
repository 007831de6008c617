#include "arena/guards/guards.hpp"

#include "arena/conduct.hpp"
#include "arena/lives.hpp"

namespace pawl::arena {

void Guards::muster(World& world, Battle& battle, std::span<const Mark> marks) {
  for (const Mark& mark : marks) {
    if (mark.word == "guard" || mark.word == "boss") {
      enlist(world, battle, mark.word == "boss" ? Role::boss : Role::guard, mark.points.front());
    }
  }
}

void Guards::step(World& world, Battle& battle) {
  for (Fighter& fighter : battle.fighters) {
    if (fighter.role != Role::player) {
      obey(world, battle, fighter, {});
    }
  }
}

void Guards::present(const World& /*world*/, const Battle& /*battle*/, Frame& /*frame*/) const {}

void Guards::fields(Fields& /*field*/) {}

}  // namespace pawl::arena
