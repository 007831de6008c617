#include "arena/bots/errands.hpp"

#include <algorithm>

#include "arena/bots/bots_tuning.hpp"
#include "arena/bots/combat.hpp"
#include "arena/hands.hpp"
#include "arena/pickups.hpp"
#include "arena/space.hpp"
#include "pawl/sim/character.hpp"

namespace pawl::arena::bots {
namespace {

template <class Element>
const Element& any_of(const std::vector<Element>& elements, Random& random) {
  return elements[static_cast<std::size_t>(random.below(elements.size()))];
}

bool is_needed(const Situation& now, Pickup::Kind kind) {
  const bool is_gun = kind == Pickup::Kind::rifle || kind == Pickup::Kind::shotgun;
  return (is_gun && !has_gun(now)) || (kind == Pickup::Kind::life && now.self.life <= full_life / 2);
}

/// The one that is nearest for its worth, give or take a whim.
std::optional<std::size_t> best_pickup(const Situation& now, Random& random) {
  std::optional<std::size_t> best;
  Fixed least = 1;
  const std::vector<Pickup>& pickups = now.battle.level.pickups;
  for (std::size_t each = 0; each < pickups.size(); ++each) {
    const Pickup& pickup = pickups[each];
    if (is_there(now.world, pickup) && has_use_for(now.self, pickup.kind)) {
      const Vector3 offset = pickup.position - now.feet;
      const Fixed way = (length(level(offset)) + climb_weight * abs(offset.y)) * random.between(1, 2);
      if (const Fixed share = way / (is_needed(now, pickup.kind) ? need_distance : whim_distance); share < least) {
        best = each;
        least = share;
      }
    }
  }
  return best;
}

/// Of a few that are drawn from near by, the highest: what stands on something else falls best.
BodyId loose_thing(const Situation& now, Random& random) {
  const World& world = now.world;
  std::vector<BodyId> bodies = world.bodies_in(around(now.feet, mischief_radius));
  std::erase_if(bodies, [&](BodyId body) { return world.type(body) != BodyType::dynamic; });
  BodyId best;
  Fixed highest = -highest_jump;
  for (int draw = 0; draw < mischief_draws && !bodies.empty(); ++draw) {
    const BodyId body = any_of(bodies, random);
    const Fixed height = world.centre_of_mass(body).y - now.feet.y;
    if (height > highest && height < fighter_height && length(world.velocity(body)) < walk_speed &&
        !is_character(world, body) && !now.battle.is_taken(body)) {
      best = body;
      highest = height;
    }
  }
  return best;
}

}  // namespace

Errands::Errands(const Chart& chart, Random& random) : chart_(&chart) {
  const int draws = !chart.haunts.empty() && random.chance(climbing_chance) ? summit_draws : 0;
  for (int draw = 0; draw < draws; ++draw) {
    const Vector3& place = chart.places[any_of(chart.haunts, random)].feet;
    summit_ = !summit_ || place.y > summit_->y ? place : summit_;
  }
}

void Errands::report(const Situation& now, const Vector3& place) {
  news_ = place;
  news_until_ = now.world.tick() + ticks_in(now.world, news_time);
}

Orders Errands::run(const Situation& now, Pilot& pilot, Random& random) {
  if (is_over(now, pilot) && !pilot.is_riding(now)) {
    if (kind_ == Kind::climb) {
      summit_.reset();
    }
    const bool at_leisure = now.battle.level.pickups.empty() && is_amused(now) && !now.world.contains(now.self.load);
    if (kind_ != Kind::none && at_leisure) {
      next_choice_ = now.world.tick() + ticks_in(now.world, random.between(shortest_rest, longest_rest));
    }
    kind_ = Kind::none;
    pilot.halt();
    if (now.world.tick() >= next_choice_) {
      choose(now, pilot, random);
    }
  }
  Orders orders = pilot.steer(now, random);
  if (is_up_to_mischief()) {
    make_mischief(now, orders);
  }
  return orders;
}

bool Errands::is_over(const Situation& now, const Pilot& pilot) const {
  const World& world = now.world;
  if (world.tick() >= until_ || world.contains(now.self.load) != (kind_ == Kind::pelt)) {
    return true;
  }
  switch (kind_) {
    case Kind::roam:
      return !pilot.is_under_way() || (has_news(now) && !foiled_);
    case Kind::hunt:
    case Kind::climb:
      return !pilot.is_under_way();
    case Kind::fetch:
      return !pilot.is_under_way() || pickup_ >= now.battle.level.pickups.size() ||
             !is_there(world, now.battle.level.pickups[pickup_]);
    case Kind::wreck:
    case Kind::lift:
      return !pilot.is_under_way() || !world.contains(thing_);
    default:
      return kind_ == Kind::none;
  }
}

void Errands::choose(const Situation& now, Pilot& pilot, Random& random) {
  const World& world = now.world;
  const std::vector<Pickup>& pickups = now.battle.level.pickups;
  const bool carries = world.contains(now.self.load);
  const std::optional<std::size_t> pickup = foiled_ || carries ? std::nullopt : best_pickup(now, random);
  const bool needs = pickup && is_needed(now, pickups[*pickup].kind);
  const bool playful = carries || (pickups.empty() && !is_amused(now)) ||
                       random.chance(pickups.empty() ? idle_mischief_chance : mischief_chance);
  thing_ = playful ? loose_thing(now, random) : BodyId{};
  if (world.contains(thing_)) {
    amused_until_ = world.tick() + ticks_in(world, errand_time);
    const bool lifts = can_lift(world, thing_) && random.chance(lifting_chance);
    begin(now, pilot, carries ? Kind::pelt : (lifts ? Kind::lift : Kind::wreck), world.centre_of_mass(thing_));
  } else if (carries) {
    begin(now, pilot, Kind::pelt, has_news(now) ? news_ : now.feet);
  } else if (summit_ && summit_->y > now.feet.y + fighter_height && !needs) {
    begin(now, pilot, Kind::climb, *summit_);
  } else if (has_news(now) && !needs && !foiled_ && (!pickup || random.chance(hunting_chance))) {
    news_until_ = 0;
    begin(now, pilot, Kind::hunt, news_);
  } else if (pickup) {
    pickup_ = *pickup;
    begin(now, pilot, Kind::fetch, pickups[pickup_].position);
  } else if (!chart_->haunts.empty()) {
    begin(now, pilot, Kind::roam, chart_->places[any_of(chart_->haunts, random)].feet);
  } else {
    begin(now, pilot, Kind::roam, now.feet + direction({random.between(-pi, pi), 0}) * chart_margin);
  }
}

void Errands::begin(const Situation& now, Pilot& pilot, Kind kind, const Vector3& goal) {
  foiled_ = !pilot.head_for(now, goal);
  kind_ = kind;
  until_ = now.world.tick() + ticks_in(now.world, is_up_to_mischief() ? mischief_time : errand_time);
  next_choice_ = now.world.tick() + ticks_in(now.world, command_pause);
}

void Errands::make_mischief(const Situation& now, Orders& orders) {
  const World& world = now.world;
  if (!world.contains(thing_)) {
    orders.attack = kind_ == Kind::pelt && orders.velocity == Vector3{};
    return;
  }
  const Vector3 centre = world.centre_of_mass(thing_);
  const Fixed distance = length(centre - now.feet);
  if (kind_ == Kind::pelt) {
    orders.aim = lob_at(now, centre);
    orders.attack = distance < throwing_range || orders.velocity == Vector3{};
  } else if (distance < astray_distance) {
    orders.aim = Aim{heading_of(centre - now.feet), 0};
    if (std::ranges::count(within_reach(world, now.self), thing_) != 0) {
      orders.use = kind_ == Kind::lift;
      orders.kick = kind_ == Kind::wreck;
      until_ = std::min(until_, world.tick() + ticks_in(world, command_pause));
    }
  }
}

}  // namespace pawl::arena::bots
