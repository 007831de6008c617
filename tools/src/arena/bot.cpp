#include "arena/bot.hpp"

#include <algorithm>

#include "arena/arena.hpp"
#include "arena/space.hpp"
#include "arena/tuning.hpp"
#include "pawl/sim/simulation.hpp"

namespace pawl::arena {
namespace {

constexpr Fixed sight = 40;
/// How many metres a bot will go for one more metre of height, and how much its whim is worth.
constexpr Fixed height_appeal = 4;
constexpr Fixed whim = 8;
constexpr Fixed farthest_fetch = 9;
constexpr Fixed fetch_chance = 0.65_fx;
constexpr Fixed throw_range = 7;
constexpr Fixed shove_range = 1.6_fx;
/// Throws are aimed at this share of the target's height, where a stack gives way most.
constexpr Fixed aim_share = 0.6_fx;
/// Anything steeper sails out of the yard when it misses.
constexpr Fixed highest_pitch = 0.2_fx;
constexpr Fixed largest_error = 0.04_fx;
constexpr Fixed patience = 5;
/// Over a network a command takes a while to show, and a second grab would undo the first.
constexpr Fixed command_pause = 0.5_fx;
constexpr Fixed stuck_speed = 1;
constexpr Fixed stuck_time = 0.4_fx;
constexpr Fixed stroll_radius = 3;

/// What a bot knows on one tick.
struct View {
  const World& world;
  const Arena& arena;
  const Avatar& self;
  Vector3 position;
};

/// The loose body in range with the highest worth, if any is worth more than the least Fixed.
template <class Worth>
BodyId best_body(const View& view, Fixed range, Worth worth) {
  BodyId best{};
  Fixed highest = -Fixed::max();
  for (const BodyId body : view.world.bodies_in(around(view.position, range))) {
    if (view.world.type(body) != BodyType::dynamic || view.arena.is_taken(body)) {
      continue;
    }
    const Vector3 offset = view.world.centre_of_mass(body) - view.position;
    // What is far below has fallen off, and what is fast will not be there on arrival.
    if (offset.y > -sight / 4 && length(view.world.velocity(body)) < walk_speed) {
      if (const Fixed value = worth(body, offset); value > highest) {
        best = body;
        highest = value;
      }
    }
  }
  return best;
}

class Wrecker final : public Bot {
 public:
  Wrecker(Seat seat, std::uint64_t seed)
      : seat_(seat), random_(Random(seed).next() + static_cast<std::uint64_t>(seat)) {}

  Intent play(const Simulation& simulation) override {
    const World& world = simulation.world();
    const auto& arena = dynamic_cast<const Arena&>(simulation.game());
    const Avatar* self = arena.avatar(seat_);
    if (self == nullptr || !world.contains(self->body)) {
      return {};
    }
    const View view{world, arena, *self, world.pose(self->body).position};
    if (++now_ >= deadline_) {
      plan(view);
    }
    Wish wish = act(view);
    get_unstuck(view, wish);
    return encode(wish);
  }

 private:
  void plan(const View& view) {
    deadline_ = now_ + ticks_in(view.world, patience);
    speed_ = random_.between(walk_speed, run_speed);
    error_ = random_.between(-largest_error, largest_error);
    stroll_ = Vector3{random_.between(-1, 1), 0, random_.between(-1, 1)} * stroll_radius;
    target_ = best_body(view, sight, [&](BodyId, const Vector3& offset) {
      return offset.y * height_appeal - length(level(offset)) + random_.between(0, whim);
    });
    missile_ = {};
    if (random_.chance(fetch_chance)) {
      missile_ = best_body(view, farthest_fetch, [&](BodyId body, const Vector3& offset) {
        const bool handy = body != target_ && abs(offset.y) < player_height / 2 && can_lift(view.world, body);
        return handy ? -length(offset) : -Fixed::max();
      });
    }
  }

  Wish act(const View& view) {
    if (!view.world.contains(target_)) {
      return go(stroll_ - view.position);
    }
    const Vector3 to_target = view.world.centre_of_mass(target_) - view.position;
    if (view.world.contains(view.self.load)) {
      return bombard(view, to_target);
    }
    if (view.world.contains(missile_) && !view.arena.is_taken(missile_)) {
      Wish wish = go(view.world.centre_of_mass(missile_) - view.position);
      const std::vector<BodyId> near = loose_bodies_near(view.world, view.position, reach, view.self.body);
      wish.grab = std::ranges::count(near, missile_) != 0 && may_command(view);
      return wish;
    }
    return charge(view, to_target);
  }

  Wish bombard(const View& view, const Vector3& to_target) {
    Wish wish = go(to_target);
    const Fixed range = length(level(to_target));
    const Fixed flight = range / throw_speed;
    const Fixed drop = -view.world.definition().gravity.y * flight * flight / 2;
    wish.aim->pitch = std::min(atan2(to_target.y * aim_share - carry_height + drop, range), highest_pitch);
    // The load has to swing round to the front first.
    const Vector3 to_load = level(view.world.centre_of_mass(view.self.load) - view.position);
    const bool in_line = dot(normalized(to_load), normalized(level(to_target))) > cos(largest_error * 4);
    wish.strike = (range < shove_range || (range < throw_range && in_line)) && may_command(view);
    if (wish.strike) {
      deadline_ = next_command_;
      missile_ = {};
    }
    return wish;
  }

  Wish charge(const View& view, const Vector3& to_target) {
    Wish wish = go(to_target);
    if (length(level(to_target)) < shove_range + radius_of(view.world, target_) / 2 && may_command(view)) {
      wish.strike = true;
      wish.jump = to_target.y > player_height / 2;
      deadline_ = next_command_;
    }
    return wish;
  }

  [[nodiscard]] Wish go(const Vector3& offset) const {
    return {.velocity = limited(level(offset) * run_speed, speed_), .aim = Aim{.heading = heading_of(offset) + error_}};
  }

  /// Jumps at whatever is in the way, shoves it, and tries going round.
  void get_unstuck(const View& view, Wish& wish) {
    const bool held_up =
        length(wish.velocity) > stuck_speed && length(level(view.world.velocity(view.self.body))) < stuck_speed;
    stuck_ticks_ = held_up ? stuck_ticks_ + 1 : 0;
    if (stuck_ticks_ > ticks_in(view.world, stuck_time) && may_command(view)) {
      wish.jump = true;
      wish.strike = !view.world.contains(view.self.load);
      sidestep_ = random_.between(-1, 1);
    }
    if (now_ >= next_command_) {
      sidestep_ = 0;
    }
    wish.velocity = limited(wish.velocity + cross(wish.velocity, up) * sidestep_, speed_);
  }

  bool may_command(const View& view) {
    if (now_ < next_command_) {
      return false;
    }
    next_command_ = now_ + ticks_in(view.world, command_pause);
    return true;
  }

  Seat seat_;
  Random random_;
  /// The bot's own count of ticks: the state that it is shown may lag.
  TickNumber now_ = 0;
  TickNumber deadline_ = 0;
  TickNumber next_command_ = 0;
  TickNumber stuck_ticks_ = 0;
  BodyId target_;
  BodyId missile_;
  Vector3 stroll_;
  Fixed speed_;
  Fixed error_;
  Fixed sidestep_;
};

}  // namespace

std::unique_ptr<Bot> make_wrecker(Seat seat, std::uint64_t seed) { return std::make_unique<Wrecker>(seat, seed); }

}  // namespace pawl::arena
