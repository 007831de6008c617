#include "arena/guards/mind.hpp"

#include <algorithm>

#include "arena/guards/guards_tuning.hpp"
#include "arena/space.hpp"

namespace pawl::arena {
namespace {

using namespace guarding;

Fixed speed_of(Duty duty) {
  if (duty == Duty::fight || duty == Duty::chase) {
    return chasing_speed;
  }
  return duty == Duty::patrol ? patrol_speed : inspecting_speed;
}

class Watchman {
 public:
  Watchman(const Situation& now, Mind& mind) : now_(now), mind_(mind), tick_(now.world.tick()) {}

  void start_life() {
    static_cast<Thoughts&>(mind_) = {.body = now_.self.body, .wounded_at = now_.self.wound.tick, .aim = now_.self.aim};
    walk_to(Duty::patrol, mind_.route.front());
  }

  void listen() {
    const Noise* loudest = nullptr;
    for (const Noise& noise : now_.battle.noises) {
      if ((loudest == nullptr || noise.loudness > loudest->loudness) && matters(noise) &&
          can_hear(now_.world, now_.feet + up * eye_height, noise.position, noise.loudness)) {
        loudest = &noise;
      }
    }
    if (loudest != nullptr) {
      look_into(mind_.duty == Duty::chase ? Duty::chase : Duty::inspect, loudest->position);
    }
  }

  /// A wound gives away where it came from.
  void feel() {
    const Wound& wound = now_.self.wound;
    const Fighter* attacker = now_.battle.find(wound.attacker);
    if (wound.tick != mind_.wounded_at && mind_.duty != Duty::fight && attacker != nullptr &&
        are_enemies(now_.self, *attacker) && is_alive(now_.world, *attacker)) {
      mind_.quarry = attacker->id;
      look_into(Duty::chase, point_of(now_.world, *attacker, chest_height));
    }
    mind_.wounded_at = wound.tick;
  }

  void look() {
    const std::uint64_t turn = tick_ / ticks(thinking_pause);
    const Fighter* quarry = now_.battle.find(mind_.quarry);
    if (const auto seen = spot_enemy(now_, guard_sight, mind_.quarry, turn); seen && !now_.battle.round.over) {
      mind_.quarry = seen->enemy;
      walk_to(Duty::fight, seen->point);
    } else if (is_hunting() && (quarry == nullptr || !is_alive(now_.world, *quarry) || now_.battle.round.over)) {
      turn_back();
    } else if (mind_.duty == Duty::fight) {
      look_into(Duty::chase, mind_.goal);
    }
  }

  /// Ends a duty that is done, or that has taken too long.
  void review() {
    const bool late = tick_ >= mind_.until;
    if (is_alarmed()) {
      drop_crumb();
    }
    if (mind_.duty == Duty::pause && late) {
      go_on();
    } else if ((mind_.duty == Duty::search || mind_.duty == Duty::hearken) && late) {
      mind_.dull_place = mind_.goal;
      mind_.dull_until = tick_ + ticks(dull_time);
      turn_back();
    } else if (mind_.duty == Duty::inspect || mind_.duty == Duty::chase) {
      if (late || is_at_goal(inspection_radius) || !has_crumbs_left()) {
        begin(Duty::search, search_time);
      }
    } else if (mind_.duty == Duty::patrol || mind_.duty == Duty::go_back) {
      if (const bool there = is_at_goal(arrival_radius); there || late) {
        end_leg(there);
      }
    }
  }

  void decide(Random& random) {
    const Vector3 way = level(mind_.goal - now_.feet);
    const bool holds_ground = length(way) < fighting_distance() || !has_crumbs_left() || !is_on_storey(mind_.goal);
    const bool stands = mind_.duty == Duty::pause || mind_.duty == Duty::search || mind_.duty == Duty::hearken ||
                        (mind_.duty == Duty::fight && holds_ground);
    mind_.velocity = stands ? Vector3{} : way_round(now_, way, mind_.side) * speed_of(mind_.duty);
    if (mind_.duty == Duty::fight) {
      mind_.aim = aim_at(now_.world, now_.self, mind_.goal);
      mind_.aim.heading += random.between(-aim_error, aim_error);
      mind_.aim.pitch += random.between(-aim_error, aim_error) - now_.self.climb;
    } else if (mind_.duty == Duty::search) {
      mind_.aim = {now_.self.aim.heading + 2 * pi * thinking_pause / search_time, 0};
    } else if (mind_.duty != Duty::pause) {
      mind_.aim = {heading_of(mind_.velocity == Vector3{} ? way : mind_.velocity), 0};
    }
  }

  [[nodiscard]] Orders act() {
    const Fixed turning_speed = is_hunting() ? alert_turning_speed : calm_turning_speed;
    Orders orders{.velocity = mind_.velocity,
                  .aim = turned_towards(now_.self.aim, mind_.aim, turning_speed * tick_seconds(now_.world))};
    mind_.stalled_ticks = is_held_up(now_, mind_.velocity) ? mind_.stalled_ticks + 1 : 0;
    orders.jump = mind_.stalled_ticks % ticks(2 * stalled_time) == ticks(2 * stalled_time) - 1;
    if (const TickNumber ready_at = mind_.since + ticks(reaction_time);
        mind_.duty == Duty::fight && tick_ >= ready_at) {
      orders.attack = (tick_ - ready_at) % ticks(burst_cycle) < ticks(burst_time) &&
                      angle_between(*orders.aim, mind_.aim) < firing_angle &&
                      length(mind_.goal - now_.feet) < 2 * fighting_distance();
    }
    return orders;
  }

 private:
  [[nodiscard]] TickNumber ticks(Fixed seconds) const { return ticks_in(now_.world, seconds); }
  [[nodiscard]] bool is_alarmed() const { return mind_.duty >= Duty::inspect && mind_.duty <= Duty::search; }
  [[nodiscard]] bool is_hunting() const { return mind_.duty == Duty::fight || mind_.duty == Duty::chase; }
  [[nodiscard]] bool has_crumbs_left() const { return mind_.trail.size() < most_crumbs; }

  [[nodiscard]] Fixed fighting_distance() const {
    return now_.self.weapon == Weapon::shotgun ? shotgun_distance : rifle_distance;
  }

  [[nodiscard]] bool is_on_storey(const Vector3& point) const {
    return abs(point.y - now_.feet.y - chest_height) < storey_height;
  }

  [[nodiscard]] bool is_at_goal(Fixed radius) const {
    const Vector3 offset = mind_.goal - now_.feet;
    return length(level(offset)) < radius && abs(offset.y) < fighter_height + radius;
  }

  /// Of another guard's noises, only its weapon is news.
  [[nodiscard]] bool matters(const Noise& noise) const {
    if (is_hunting()) {
      return mind_.duty == Duty::chase && noise.maker == mind_.quarry;
    }
    const Fighter* maker = now_.battle.find(noise.maker);
    if (maker == nullptr) {
      const bool at_dull_place = tick_ < mind_.dull_until && length(noise.position - mind_.dull_place) < dull_radius;
      const bool in_hand = is_alarmed() && length(noise.position - mind_.goal) < dull_radius;
      return has_crumbs_left() && !at_dull_place && !in_hand;
    }
    return has_crumbs_left() && maker != &now_.self &&
           (are_enemies(now_.self, *maker) || noise.loudness >= sword_loudness);
  }

  void begin(Duty duty, Fixed seconds) {
    if (duty != mind_.duty) {
      mind_.duty = duty;
      mind_.since = tick_;
      mind_.side = 0;
    }
    mind_.until = tick_ + ticks(seconds);
  }

  void walk_to(Duty duty, const Vector3& goal) {
    begin(duty, 2 * length(goal - now_.feet) / speed_of(duty) + spare_time);
    mind_.goal = goal;
  }

  /// Feeling the way would never find the stairs. A din up or down there must not hold it for ever.
  void look_into(Duty duty, const Vector3& place) {
    if (is_on_storey(place)) {
      walk_to(duty, place);
    } else if (duty == Duty::chase || (!is_alarmed() && tick_ >= mind_.heedless_until)) {
      mind_.heedless_until = tick_ + ticks(heedless_time);
      begin(Duty::hearken, hearkening_time);
      mind_.goal = place;
    }
  }

  void go_on() {
    if (mind_.route.size() == 1 && is_at_goal(arrival_radius)) {
      mind_.aim = {now_.self.aim.heading + pi / 2, 0};
      begin(Duty::pause, sentry_pause);
      return;
    }
    ++mind_.way_point;
    turn_back();
  }

  /// To the newest crumb, or with none left to the route.
  void turn_back() {
    mind_.quarry = FighterId::nobody;
    mind_.side = 0;
    if (mind_.trail.empty()) {
      walk_to(Duty::patrol, mind_.route[mind_.way_point % mind_.route.size()]);
    } else {
      walk_to(Duty::go_back, mind_.trail.back());
    }
  }

  void end_leg(bool there) {
    mind_.misses = there ? 0 : static_cast<std::uint8_t>(mind_.misses + 1);
    if (mind_.duty == Duty::patrol) {
      begin(Duty::pause, mind_.route.size() == 1 ? sentry_pause : way_point_pause);
      return;
    }
    // A crumb that cannot be reached is above a drop, or behind a door that has shut, and so are the older ones.
    mind_.trail.resize(there && !mind_.trail.empty() ? mind_.trail.size() - 1 : 0);
    turn_back();
  }

  void drop_crumb() {
    std::vector<Vector3>& trail = mind_.trail;
    const auto is_near = [&](const Vector3& crumb) { return length(crumb - now_.feet) < crumb_shortcut; };
    if (const auto older = std::ranges::find_if(trail, is_near); older != trail.end()) {
      trail.erase(older + 1, trail.end());
    } else if (trail.empty() || (has_crumbs_left() && length(trail.back() - now_.feet) >= crumb_spacing)) {
      trail.push_back(now_.feet);
    }
  }

  const Situation& now_;
  Mind& mind_;
  TickNumber tick_;
};

}  // namespace

Orders keep_watch(const Situation& now, Mind& mind, bool thinks, Random& random) {
  Watchman watchman(now, mind);
  if (mind.body != now.self.body) {
    watchman.start_life();
  }
  watchman.feel();

  if (thinks) {
    watchman.look();
    watchman.review();
    watchman.decide(random);
  }
  return watchman.act();
}

void heed_noises(const Situation& now, Mind& mind) { Watchman(now, mind).listen(); }

}  // namespace pawl::arena
