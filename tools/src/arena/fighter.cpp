#include "arena/fighter.hpp"

#include "arena/space.hpp"
#include "pawl/sim/character.hpp"

namespace pawl::arena {

void Gun::fields(Fields& field) {
  field("owned", owned);
  field("shots", shots);
}

void Wound::fields(Fields& field) {
  field("cause", cause);
  field("attacker", attacker);
  field("tick", tick);
}

void Fighter::fields(Fields& field) {
  field("id", id);
  field("role", role);
  field("post", post);
  field("back_at", back_at);
  field("score", score);
  field("body", body);
  field("life", life);
  field("armour", armour);
  field("head_hits", head_hits);
  field("wound", wound);
  field("shielded_until", shielded_until);
  field("ticks_under_water", ticks_under_water);
  field("weapon", weapon);
  field("rifle", rifle);
  field("shotgun", shotgun);
  field("grenades", grenades);
  field("aim", aim);
  field("climb", climb);
  field("ready_at", ready_at);
  field("throw_ready_at", throw_ready_at);
  field("target", target);
  field("load", load);
  field("vehicle", vehicle);
  field("stride", stride);
}

Gun* Fighter::gun(Weapon which) {
  return which == Weapon::sword ? nullptr : &(which == Weapon::rifle ? rifle : shotgun);
}

const Gun* Fighter::gun(Weapon which) const {
  return which == Weapon::sword ? nullptr : &(which == Weapon::rifle ? rifle : shotgun);
}

bool Fighter::can_use(Weapon which) const {
  const Gun* found = gun(which);
  return found == nullptr || (found->owned && found->shots > 0);
}

bool is_alive(const World& world, const Fighter& fighter) { return is_character(world, fighter.body); }

bool are_enemies(const Fighter& one, const Fighter& other) {
  return one.id != other.id && (one.role == Role::player || other.role == Role::player);
}

Vector3 point_of(const World& world, const Fighter& fighter, Fixed height) {
  return world.pose(fighter.body).position + up * height;
}

Aim aim_at(const World& world, const Fighter& fighter, const Vector3& point) {
  return aim_along(point - point_of(world, fighter, eye_height));
}

Vector3 facing_of(const Fighter& fighter) { return direction({.heading = fighter.aim.heading}); }

}  // namespace pawl::arena
