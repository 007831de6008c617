#include "arena/claims.hpp"

#include <algorithm>

#include "arena/space.hpp"
#include "arena/tuning.hpp"

namespace pawl::arena {

void Claims::Claim::fields(Fields& field) {
  field("body", body);
  field("seat", seat);
  field("height", height);
  field("expiry", expiry);
  field("scored", scored);
}

Claims::Claim* Claims::find(BodyId body) {
  const auto found = std::ranges::find(claims_, body, &Claim::body);
  return found == claims_.end() ? nullptr : &*found;
}

void Claims::stake(const World& world, BodyId body, Seat seat) {
  const TickNumber expiry = world.tick() + ticks_in(world, claim_time);
  if (Claim* claim = find(body)) {
    claim->seat = seat;
    claim->expiry = expiry;
  } else if (claims_.size() < max_claims && world.contains(body) && world.type(body) == BodyType::dynamic) {
    claims_.push_back({.body = body, .seat = seat, .height = world.centre_of_mass(body).y, .expiry = expiry});
  }
}

void Claims::forget(Seat seat) {
  std::erase_if(claims_, [&](const Claim& claim) { return claim.seat == seat; });
}

std::vector<Seat> Claims::update(const World& world, std::span<const BodyId> players) {
  std::erase_if(claims_,
                [&](const Claim& claim) { return claim.expiry < world.tick() || !world.contains(claim.body); });

  std::vector<Seat> scorers;
  std::vector<std::pair<BodyId, Seat>> moving;
  for (Claim& claim : claims_) {
    if (!claim.scored && world.centre_of_mass(claim.body).y < claim.height - scoring_drop) {
      claim.scored = true;
      scorers.push_back(claim.seat);
    }
    if (length(world.velocity(claim.body)) > claim_speed) {
      claim.expiry = world.tick() + ticks_in(world, claim_time);
      moving.emplace_back(claim.body, claim.seat);
    }
  }
  for (const auto& [body, seat] : moving) {
    for (const Touch& touch : world.touches(body)) {
      if (find(touch.second) == nullptr && std::ranges::count(players, touch.second) == 0) {
        stake(world, touch.second, seat);
      }
    }
  }
  return scorers;
}

}  // namespace pawl::arena
