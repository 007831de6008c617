#include "arena/bots/pilot.hpp"

#include <algorithm>

#include "arena/bots/bots_tuning.hpp"
#include "arena/bots/course.hpp"
#include "arena/guards/guards_tuning.hpp"
#include "arena/pickups.hpp"
#include "arena/space.hpp"
#include "pawl/sim/character.hpp"
#include "pawl/sim/platform.hpp"

namespace pawl::arena::bots {
namespace {

Orders pass_through(const Situation& now, const Vector3& point, Fixed speed) {
  return {.velocity = normalized(level(point - now.feet)) * speed};
}

Orders stop_at(const Situation& now, const Vector3& point) {
  const Vector3 way = level(point - now.feet);
  return {.velocity = length(way) < goal_radius ? Vector3{} : limited(way * closing_rate, walk_speed)};
}

bool is_airborne(const Situation& now) {
  return character_status(now.world, now.self.body).footing == Footing::airborne;
}

bool is_aboard(const Situation& now, BodyId lift) {
  const auto below = now.world.cast_ray(now.feet + up * knee_height, -up * highest_jump, {.except = now.self.body});
  return below && below->body == lift;
}

}  // namespace

bool Pilot::head_for(const Situation& now, const Vector3& goal) {
  goal_ = goal;
  setbacks_ = 0;
  under_way_ = !chart_->fixtures.endanger(goal) && plan(now);
  return under_way_;
}

bool Pilot::is_riding(const Situation& now) const {
  return under_way_ && step_ < course_.size() && course_[step_].gait == Gait::ride &&
         is_aboard(now, chart_->passages[course_[step_].passage].lift);
}

bool Pilot::plan(const Situation& now) {
  const auto from = place_near(*chart_, now.world, now.feet);
  const auto to = from ? place_near(*chart_, now.world, goal_) : std::nullopt;
  course_ = to ? find_course(*chart_, *from, *to, {is_frosty(now.world), shunned_}) : std::vector<Link>();
  under_way_ = !to || !course_.empty();
  door_ = {};
  begin_step(now, 0);
  return under_way_;
}

void Pilot::begin_step(const Situation& now, std::size_t step) {
  step_ = step;
  Fixed patience = step_patience;
  if (step >= course_.size()) {
    patience += std::min(length(goal_ - now.feet) / walk_speed, ride_patience);
  } else if (course_[step].gait == Gait::ride) {
    patience = ride_patience;
  }
  step_until_ = now.world.tick() + ticks_in(now.world, patience);
}

bool Pilot::is_stroll(std::size_t step) const {
  return step < course_.size() && course_[step].gait == Gait::walk && place_of(step).roomy;
}

/// Moves on past the places that it has reached, or has gone round.
void Pilot::keep_up(const Situation& now) {
  const Vector3 feet = afloat(now.world, now.feet);
  for (std::size_t step = step_; step < std::min(course_.size(), step_ + places_ahead); ++step) {
    if (step > step_ && course_[step].gait != Gait::walk) {
      break;
    }
    const Vector3 offset = place_of(step).feet - feet;
    const bool loose = is_stroll(step) && is_stroll(step + 1);
    const Fixed radius = loose ? roomy_place_radius * (swerving_ ? 2 : 1) : place_radius;
    if (length(level(offset)) < radius && abs(offset.y) < storey_gap) {
      begin_step(now, step + 1);
    }
  }
}

bool Pilot::is_astray(const Situation& now) const {
  if (step_ >= course_.size() || is_airborne(now) || door_ != BodyId{} || course_[step_].gait >= Gait::gate) {
    return false;
  }
  const Vector3 offset = place_of(step_).feet - afloat(now.world, now.feet);
  return length(level(offset)) > astray_distance || offset.y > fighter_height;
}

void Pilot::recover(const Situation& now) {
  if (step_ < course_.size()) {
    if (shunned_.size() == most_shunned) {
      shunned_.erase(shunned_.begin());
    }
    shunned_.push_back(course_[step_].to);
  }
  under_way_ = step_ < course_.size() && ++setbacks_ <= most_setbacks && plan(now);
}

Orders Pilot::steer(const Situation& now, Random& random) {
  if (!under_way_) {
    return {};
  }
  keep_up(now);
  if (now.world.tick() >= step_until_) {
    recover(now);
  } else if (is_astray(now)) {
    under_way_ = ++setbacks_ <= 2 * most_setbacks && plan(now);
  }
  const Vector3 rest = level(goal_ - now.feet);
  under_way_ = under_way_ && (step_ < course_.size() || length(rest) > goal_radius);
  if (!under_way_) {
    return {};
  }
  Orders orders;
  if (step_ < course_.size()) {
    orders = follow(now);
    avoid(now, orders);
  } else {
    orders.velocity = way_round(now, rest, side_) * walk_speed;
  }
  get_unstuck(now, orders, random);
  return orders;
}

Orders Pilot::follow(const Situation& now) const {
  const Link& link = course_[step_];
  const Vector3& next = place_of(step_).feet;
  if (link.gait == Gait::ride) {
    return ride(now, chart_->passages[link.passage]);
  }
  if (link.gait == Gait::gate) {
    const Passage& passage = chart_->passages[link.passage];
    const bool through = length(passage.exit - now.feet) < length(passage.entry - now.feet);
    // A pad's arc is aimed already.
    return is_airborne(now) ? Orders{} : pass_through(now, through ? next : passage.entry, walk_speed);
  }
  std::size_t ahead = step_;
  while (is_stroll(ahead) && is_stroll(ahead + 1) && ahead + 1 < step_ + places_ahead) {
    ++ahead;
  }
  Orders orders = pass_through(now, place_of(ahead).feet, ahead > step_ ? run_speed : walk_speed);
  orders.jump = link.gait == Gait::jump && next.y - now.feet.y > highest_step &&
                length(level(next - now.feet)) < take_off_distance && !is_airborne(now);
  return orders;
}

Orders Pilot::ride(const Situation& now, const Passage& passage) const {
  const Vector3& landing = place_of(step_).feet;
  if (!now.world.contains(passage.lift)) {
    return {};
  }
  const Vector3 deck = now.world.pose(passage.lift).position + passage.deck;
  const bool aboard = is_aboard(now, passage.lift);
  if (aboard ? length(deck - passage.exit) < stop_tolerance
             : length(passage.exit - now.feet) < length(passage.entry - now.feet)) {
    return pass_through(now, landing, walk_speed);
  }
  const bool idle = path_state(now.world, passage.lift) == PathState::idle;
  if (aboard || length(deck - passage.entry) < stop_tolerance) {
    Orders orders = stop_at(now, deck);
    orders.use = aboard && idle && orders.velocity == Vector3{};
    return orders;
  }
  const Orders wait = stop_at(now, place_of(step_ - 1).feet);
  return idle ? work(now, passage.lift).value_or(wait) : wait;
}

std::optional<Orders> Pilot::work(const Situation& now, BodyId body) const {
  std::optional<Orders> orders;
  Fixed least = farthest_switch;
  for (const Switch& each : chart_->fixtures.switches) {
    if (each.works != body) {
      continue;
    }
    const Vector3 place = now.world.contains(each.handle) ? now.world.pose(each.handle).position : each.position;
    const Vector3 offset = place - now.feet - up * chest_height;
    // A lift's own trigger is in its shaft.
    const bool in_shaft = std::ranges::any_of(chart_->passages, [&](const Passage& passage) {
      return passage.lift == body && length(level(passage.entry - place)) < 1;
    });
    if (length(offset) < least && abs(offset.y) < fighter_height && !in_shaft) {
      least = length(offset);
      orders = stop_at(now, place);
      orders->use = least < each.range;
    }
  }
  return orders;
}

/// The chart knows nothing of what is loose, nor whether a door is shut.
void Pilot::avoid(const Situation& now, Orders& orders) {
  const World& world = now.world;
  const Vector3 stride = normalized(orders.velocity) * guarding::feeler_length;
  const auto hit = stride == Vector3{} ? std::nullopt
                                       : world.cast_shape(Sphere{fighter_radius}, {now.feet + up * hip_height}, stride,
                                                          {.except = now.self.body});
  if (hit && is_door(world, hit->body) && door_ == BodyId{} && path_state(world, hit->body) == PathState::idle) {
    door_ = hit->body;
    step_until_ += ticks_in(world, step_patience);
  }
  if (!world.contains(door_) || path_state(world, door_) != PathState::idle) {
    door_ = {};
  } else {
    orders = work(now, door_).value_or(orders);
    return;
  }
  swerving_ = hit && world.type(hit->body) == BodyType::dynamic && !is_door(world, hit->body) &&
              course_[step_].gait == Gait::walk;
  if (const Vector3 detour = swerving_ ? way_round(now, stride, side_) : Vector3{}; detour != Vector3{}) {
    orders.velocity = detour * walk_speed;
  } else if (!swerving_ && is_stroll(step_)) {
    side_ = 0;
  }
}

/// First a jump and a kick, and then a few steps in any open direction.
void Pilot::get_unstuck(const Situation& now, Orders& orders, Random& random) {
  if (now.world.tick() < sidestep_until_) {
    orders.velocity = is_open(now, sidestep_) ? normalized(sidestep_) * walk_speed : Vector3{};
    return;
  }
  stalled_for_ = is_held_up(now, orders.velocity) ? stalled_for_ + thought_pause : 0;
  if (stalled_for_ >= 3 * guarding::stalled_time) {
    stalled_for_ = 0;
    sidestep_ = direction({random.between(-pi, pi), 0}) * guarding::feeler_length;
    sidestep_until_ = now.world.tick() + ticks_in(now.world, sidestep_time);
  } else if (stalled_for_ >= guarding::stalled_time && !is_airborne(now)) {
    orders.jump = true;
    orders.kick = swerving_;
  }
}

}  // namespace pawl::arena::bots
