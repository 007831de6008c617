#include "arena/arena.hpp"

#include <algorithm>

#include "arena/bot.hpp"
#include "arena/driving.hpp"
#include "arena/space.hpp"
#include "arena/tuning.hpp"
#include "pawl/sim/trigger.hpp"

namespace pawl::arena {

GameIdentity Arena::identity() const { return {"arena", rules_version}; }

std::unique_ptr<Game> Arena::clone() const { return std::make_unique<Arena>(*this); }

void Arena::fields(Fields& field) {
  field("avatars", avatars_);
  field("claims", claims_);
}

void Arena::join(World& world, Seat seat) { respawn(world, avatars_.emplace_back(Avatar{.seat = seat})); }

void Arena::leave(World& world, Seat seat) {
  if (const auto leaving = std::ranges::find(avatars_, seat, &Avatar::seat); leaving != avatars_.end()) {
    alight(world, *leaving);
    if (world.contains(leaving->body)) {
      world.remove(leaving->body);
    }
  }
  std::erase_if(avatars_, [&](const Avatar& each) { return each.seat == seat; });
  claims_.forget(seat);
}

void Arena::step(World& world, std::span<const SeatIntent> intents) {
  for (const SeatIntent& intent : intents) {
    if (const auto found = std::ranges::find(avatars_, intent.seat, &Avatar::seat); found != avatars_.end()) {
      play(world, *found, decode(intent.intent));
    }
  }
  keep_score(world);
  if (!avatars_.empty() && world.tick() % ticks_in(world, retrieval_pause) == 0) {
    retrieve_one(world);
  }
}

Intent Arena::control(const Controls& controls) const { return encode(wish_of(controls)); }

std::unique_ptr<Bot> Arena::make_bot(Seat seat, std::uint64_t seed) const { return make_wrecker(seat, seed); }

const Avatar* Arena::avatar(Seat seat) const {
  const auto found = std::ranges::find(avatars_, seat, &Avatar::seat);
  return found == avatars_.end() ? nullptr : &*found;
}

bool Arena::is_taken(BodyId body) const {
  return std::ranges::any_of(avatars_, [&](const Avatar& each) { return each.body == body || each.load == body; });
}

void Arena::play(World& world, Avatar& avatar, const Wish& wish) {
  if (is_lost(world, avatar)) {
    alight(world, avatar);
    respawn(world, avatar);
  }
  avatar.aim = wish.aim.value_or(avatar.aim);
  if (avatar.mount != JointId{}) {
    if (is_driving(world, avatar) && !wish.grab && !wish.jump) {
      drive(world, avatar, wish.velocity);
    } else {
      alight(world, avatar);
    }
    return;
  }
  move(world, avatar, wish);
  use_hands(world, avatar, wish);
  if (wish.velocity != Vector3{}) {
    for (const Touch& touch : world.touches(avatar.body)) {
      claim(world, touch.second, avatar.seat);
    }
  }
}

void Arena::use_hands(World& world, Avatar& avatar, const Wish& wish) {
  if (world.contains(avatar.load)) {
    claims_.stake(world, avatar.load, avatar.seat);
    if (wish.strike) {
      throw_load(world, avatar);
    } else if (wish.grab) {
      avatar.load = {};
    } else {
      carry(world, avatar);
    }
  } else if (wish.strike) {
    for (const BodyId body : shove(world, avatar)) {
      claim(world, body, avatar.seat);
    }
  } else if (wish.grab && !use(world, avatar.body, world.pose(avatar.body).position) && !board(world, avatar)) {
    const std::vector<BodyId> near = within_reach(world, avatar);
    const auto found =
        std::ranges::find_if(near, [&](BodyId body) { return can_lift(world, body) && !is_taken(body); });
    avatar.load = found == near.end() ? BodyId{} : *found;
  }
}

void Arena::claim(const World& world, BodyId body, Seat seat) {
  if (!is_taken(body)) {
    claims_.stake(world, body, seat);
  }
}

void Arena::keep_score(const World& world) {
  std::vector<BodyId> players(avatars_.size());
  std::ranges::transform(avatars_, players.begin(), &Avatar::body);
  for (const Seat seat : claims_.update(world, players)) {
    if (const auto found = std::ranges::find(avatars_, seat, &Avatar::seat); found != avatars_.end()) {
      ++found->score;
    }
  }
}

}  // namespace pawl::arena
