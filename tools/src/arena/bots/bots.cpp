#include "arena/bots/bots.hpp"

#include "arena/arena.hpp"
#include "arena/space.hpp"
#include "pawl/sim/simulation.hpp"

namespace pawl::arena {
namespace {

/// Runs from place to place, and attacks the nearest enemy.
class Brawler final : public Bot {
 public:
  Brawler(Seat seat, std::uint64_t seed)
      : seat_(seat), random_(Random(seed).next() + static_cast<std::uint64_t>(seat)) {}

  Intent play(const Simulation& simulation) override {
    const World& world = simulation.world();
    const Battle& battle = dynamic_cast<const Arena&>(simulation.game()).battle();
    const Fighter* self = battle.find(id_of(seat_));
    if (self == nullptr || !is_alive(world, *self)) {
      return {};
    }
    const bool turns = now_++ % 90 == 0;
    if (turns) {
      goal_ = {random_.between(-20, 20), 0, random_.between(-20, 20)};
      error_ = random_.between(-0.1_fx, 0.1_fx);
    }
    const Vector3 feet = point_of(world, *self);
    Orders orders{.velocity = limited(level(goal_ - feet), run_speed), .aim = aim_along(level(goal_ - feet))};
    orders.jump = turns;
    Fixed nearest = 12;
    for (const Fighter& other : battle.fighters) {
      if (are_enemies(*self, other) && is_alive(world, other) && length(point_of(world, other) - feet) < nearest) {
        nearest = length(point_of(world, other) - feet);
        orders.aim = aim_at(world, *self, point_of(world, other, chest_height));
        orders.aim->heading += error_;
        orders.attack = self->weapon != Weapon::sword || nearest < sword_reach;
        if (self->weapon == Weapon::sword) {
          orders.velocity = facing_of(*self) * run_speed;
        }
      }
    }
    return encode(orders);
  }

 private:
  Seat seat_;
  Random random_;
  TickNumber now_ = 0;
  Vector3 goal_;
  Fixed error_;
};

}  // namespace

std::unique_ptr<Bot> make_arena_bot(Seat seat, std::uint64_t seed) { return std::make_unique<Brawler>(seat, seed); }

}  // namespace pawl::arena
