// The field lists and ranges of breaking's public types.
#include "breaking/definitions.hpp"

#include "breaking/breaking_tuning.hpp"
#include "geometry/describe.hpp"
#include "numbers/algebra.hpp"
#include "pawl/sim/fields.hpp"
#include "tuning.hpp"

namespace pawl {
namespace {

void check_up_to(const char* key, Fixed value, Fixed most, const char* unit) {
  if (value < 0 || value > most) {
    throw DefinitionError(key, "must be from 0 to " + brief(most) + unit + ", not " + brief(value));
  }
}

void check_positive(const char* key, Fixed value, Fixed most, const char* unit) {
  if (value <= 0 || value > most) {
    throw DefinitionError(key, "must be more than 0 and at most " + brief(most) + unit + ", not " + brief(value));
  }
}

}  // namespace

void ShatterDef::fields(Fields& field) {
  field("count", count);
  field("lifetime", lifetime);
  field("damage", damage);
}

void ExplosiveDef::fields(Fields& field) {
  field("radius", radius);
  field("damage", damage);
  field("push", push);
  field("fuse", fuse);
}

void HealthDef::fields(Fields& field) {
  field("health", health);
  field("safe_speed", safe_speed);
  field("max_load", max_load);
  field("shatter", shatter);
  field("explosion", explosion);
}

void DamageEvent::fields(Fields& field) {
  field("cause", cause);
  field("body", body);
  field("source", source);
  field("point", point);
  field("amount", amount);
  field("health", health);
}

void BreakEvent::fields(Fields& field) {
  field("body", body);
  field("user_id", user_id);
  field("position", position);
  field("reach", reach);
}

void BlastEvent::fields(Fields& field) {
  field("position", position);
  field("radius", radius);
  field("source", source);
}

void check_damage(Fixed amount) {
  if (amount < 0) {
    throw DefinitionError("damage", "must be 0 or more, not " + brief(amount));
  }
}

void check_definition(const ShatterDef& definition) {
  if (definition.count == 0 || definition.count > limits::fragments_of_a_body) {
    throw DefinitionError("count", "must be from 1 to " + std::to_string(limits::fragments_of_a_body) + ", not " +
                                       std::to_string(definition.count));
  }
  check_positive("lifetime", definition.lifetime, limits::fragment_lifetime, " seconds");
  check_damage(definition.damage);
}

void check_definition(const ExplosiveDef& definition) {
  check_definition(ExplosionDef{.radius = definition.radius, .damage = definition.damage, .push = definition.push});
  check_up_to("fuse", definition.fuse, limits::fuse, " seconds");
}

void check_definition(const HealthDef& definition) {
  check_positive("health", definition.health, limits::health, "");
  check_up_to("safe_speed", definition.safe_speed, 2 * limits::speed, " m/s");
  if (definition.max_load && *definition.max_load <= 0) {
    throw DefinitionError("max_load", "must be more than 0 newtons");
  }
  if (definition.shatter) {
    check_definition(*definition.shatter);
  }
  if (definition.explosion) {
    check_definition(*definition.explosion);
  }
}

void check_definition(const ExplosionDef& definition) {
  if (largest_of(abs(definition.position)) > limits::position) {
    throw DefinitionError("position", "must be within " + brief(limits::position) + " m of the origin on each axis");
  }
  check_positive("radius", definition.radius, limits::blast_radius, " m");
  check_damage(definition.damage);
  check_up_to("push", definition.push.value_or(0), limits::speed, " m/s");
}

}  // namespace pawl
