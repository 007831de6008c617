#include "arena/bots/bots.hpp"

#include <algorithm>
#include <utility>

#include "arena/arena.hpp"
#include "arena/bots/bots_tuning.hpp"
#include "arena/bots/combat.hpp"
#include "arena/bots/errands.hpp"
#include "arena/pickups.hpp"
#include "arena/space.hpp"

#include "pawl/sim/simulation.hpp"
#include "pawl/sim/water.hpp"

namespace pawl::arena {
namespace bots {
namespace {

/// Bots that start in the same state share one chart. It follows from that state alone, so sharing changes no intent.
std::shared_ptr<const Chart> shared_chart(const Simulation& simulation, const Battle& battle) {
  thread_local std::pair<Hash, std::weak_ptr<const Chart>> latest;
  const Hash state = simulation.hash();
  std::shared_ptr<const Chart> chart = latest.first == state ? latest.second.lock() : nullptr;
  if (!chart) {
    chart = std::make_shared<const Chart>(chart_of(simulation.world(), battle));
    latest = {state, chart};
  }
  return chart;
}

/// All that a bot has in mind during one life.
class Life {
 public:
  Life(const Chart& chart, const Talent& talent, const Fighter& self, Random& random)
      : body_(self.body),
        wounded_at_(self.wound.tick),
        aim_(self.aim),
        pilot_(chart),
        combat_(talent),
        errands_(chart, random) {
    plan_.aim = self.aim;
  }

  [[nodiscard]] BodyId body() const { return body_; }

  void listen(const Situation& now) {
    for (const Noise& noise : now.battle.noises) {
      const Fighter* maker = now.battle.find(noise.maker);
      if (maker != nullptr && maker->id != now.self.id &&
          can_hear(now.world, now.feet + up * eye_height, noise.position, noise.loudness)) {
        errands_.report(now, noise.position);
        if (length(noise.position - now.feet) < duel_range && !now.battle.level.pickups.empty()) {
          startle(now, noise.position);
        }
      }
    }
    const Fighter* attacker = now.battle.find(now.self.wound.attacker);
    if (std::exchange(wounded_at_, now.self.wound.tick) != now.self.wound.tick && attacker != nullptr &&
        attacker->id != now.self.id && is_alive(now.world, *attacker)) {
      errands_.report(now, point_of(now.world, *attacker));
      startle(now, point_of(now.world, *attacker));
    }
  }

  void think(const Situation& now, std::uint64_t turn, Random& random) {
    Orders orders = decide(now, turn, random);
    if (!orders.aim) {
      const Vector3 way = is_startled(now) ? level(alarm_ - now.feet) : orders.velocity;
      const Aim ahead{way == Vector3{} ? plan_.aim->heading : heading_of(way), 0};
      orders.aim = angle_between(ahead, *plan_.aim) < least_turn ? *plan_.aim : ahead;
    }
    if (orders.velocity != Vector3{} && length(orders.velocity - plan_.velocity) < least_velocity_change) {
      orders.velocity = plan_.velocity;
    }
    if (is_swimming(now)) {
      // Looking down would make it dive.
      orders.aim->pitch = std::max(orders.aim->pitch, -diving_pitch / 2);
    }
    // It has boarded by mistake, in reaching for something else.
    orders.jump = orders.jump || now.world.contains(now.self.vehicle);
    orders.weather = wants_weather(now, random);
    pace_commands(now, orders);
    plan_ = orders;
  }

  /// Turns at a human rate, and gives each command once.
  Orders act(const Situation& now) {
    aim_ = turned_towards(aim_, *plan_.aim, turning_speed * tick_seconds(now.world));
    Orders orders = plan_;
    orders.aim = aim_;
    orders.attack = plan_.attack && angle_between(aim_, *plan_.aim) < steady_angle;
    plan_ = {.velocity = plan_.velocity, .aim = plan_.aim, .attack = plan_.attack, .lock = plan_.lock};
    return orders;
  }

 private:
  [[nodiscard]] bool is_startled(const Situation& now) const { return now.world.tick() < startled_until_; }

  void startle(const Situation& now, const Vector3& place) {
    alarm_ = place;
    startled_until_ = now.world.tick() + ticks_in(now.world, command_pause);
  }

  Orders decide(const Situation& now, std::uint64_t turn, Random& random) {
    // With nothing to fight over, it would rather knock things down, until it is attacked.
    const bool provoked = now.self.wound.attacker != FighterId::nobody && now.self.wound.cause <= Cause::blast &&
                          now.world.tick() < now.self.wound.tick + ticks_in(now.world, longest_fight);
    const bool peaceable = now.battle.level.pickups.empty() && errands_.is_amused(now) && !provoked;
    // The first errand shows whether there is anything to knock down.
    if (std::exchange(newborn_, false) || peaceable || !combat_.look(now, turn)) {
      return errands_.run(now, pilot_, random);
    }
    errands_.report(now, combat_.sighting().point);
    Orders orders;
    if (combat_.is_pressing(now) && !pilot_.is_riding(now)) {
      errands_.abandon();
      orders = combat_.move(now, pilot_, random);
    } else {
      orders = errands_.run(now, pilot_, random);
    }
    combat_.strike(now, orders, random);
    return orders;
  }

  /// A frost gets it out of the water. A thaw gets it out from under the ice, or drops an enemy in.
  bool wants_weather(const Situation& now, Random& random) const {
    const World& world = now.world;
    if (waters(world).empty() || now.self.ticks_under_water > 0) {
      return is_frosty(world);
    }
    const Fighter* enemy = now.battle.find(combat_.sighting().enemy);
    const auto is_over_water = [&](const Fighter& fighter) {
      return is_alive(world, fighter) && water_at(world, point_of(world, fighter, -storey_gap)).has_value();
    };
    const bool useful =
        is_frosty(world) ? enemy != nullptr && is_over_water(*enemy) && !is_over_water(now.self) : is_swimming(now);
    return random.chance(useful ? useful_weather_chance : idle_weather_chance);
  }

  void pace_commands(const Situation& now, Orders& orders) {
    if (now.world.tick() < next_command_) {
      orders.use = orders.kick = orders.weather = false;
      orders.weapon.reset();
    } else if (orders.use || orders.kick || orders.weather || orders.weapon) {
      next_command_ = now.world.tick() + ticks_in(now.world, command_pause);
    }
  }

  BodyId body_;
  TickNumber wounded_at_;
  /// Its own, for the state that it is shown may lag.
  Aim aim_;
  Pilot pilot_;
  Combat combat_;
  Errands errands_;
  bool newborn_ = true;
  Orders plan_;
  Vector3 alarm_;
  TickNumber startled_until_ = 0;
  TickNumber next_command_ = 0;
};

class Contender final : public Bot {
 public:
  Contender(Seat seat, std::uint64_t seed)
      : seat_(seat),
        random_(Random(seed).next() + static_cast<std::uint64_t>(seat)),
        clock_(static_cast<std::uint64_t>(seat)) {
    talent_.reaction = random_.between(quickest_reaction, slowest_reaction);
    talent_.aim_error = random_.between(least_aim_error, most_aim_error);
  }

  Intent play(const Simulation& simulation) override {
    const World& world = simulation.world();
    const Battle& battle = dynamic_cast<const Arena&>(simulation.game()).battle();
    const Fighter* self = battle.find(id_of(seat_));
    if (self == nullptr || !is_alive(world, *self) || !is_well_inside_world(point_of(world, *self))) {
      return {};
    }
    if (!chart_) {
      chart_ = shared_chart(simulation, battle);
    }
    if (!life_ || life_->body() != self->body) {
      life_.emplace(*chart_, talent_, *self, random_);
    }
    const Situation now{world, battle, *self, point_of(world, *self)};
    life_->listen(now);
    if (const TickNumber period = ticks_in(world, thought_pause); ++clock_ % period == 0) {
      life_->think(now, clock_ / period, random_);
    }
    return encode(life_->act(now));
  }

 private:
  Seat seat_;
  Random random_;
  /// Starts at the seat's number, so that bots take turns to think.
  TickNumber clock_;
  Talent talent_;
  std::shared_ptr<const Chart> chart_;
  std::optional<Life> life_;
};

}  // namespace
}  // namespace bots

std::unique_ptr<Bot> make_arena_bot(Seat seat, std::uint64_t seed) {
  return std::make_unique<bots::Contender>(seat, seed);
}

}  // namespace pawl::arena
