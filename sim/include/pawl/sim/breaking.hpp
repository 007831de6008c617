// Bodies that break, and explosions. docs/breaking.md states the rules.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "pawl/sim/body.hpp"

namespace pawl {

class Fields;
class World;

/// Fragments are no bodies. They land on things, but push nothing, and no query or sensor sees them.
struct ShatterDef {
  std::uint32_t count = 16;
  /// In seconds, of those that last longest.
  Fixed lifetime = 4;
  /// More than 0 makes them sharp: each does this to the first body with health that it strikes fast.
  Fixed damage{};

  void fields(Fields& field);
};

/// A body explodes at its centre of mass. The first three members are those of an ExplosionDef.
struct ExplosiveDef {
  Fixed radius = 5;
  Fixed damage = 100;
  std::optional<Fixed> push{};
  /// Seconds from the loss of its health to the blast.
  Fixed fuse = 0.1_fx;

  void fields(Fields& field);
};

/// With neither `shatter` nor `explosion`, the body just vanishes.
struct HealthDef {
  /// A hit takes one point for each 100 J.
  Fixed health = 100;
  /// Slower hits do no harm.
  Fixed safe_speed = 2;
  /// In newtons. The body breaks once it has borne more for a quarter of a second.
  std::optional<Scaled> max_load{};
  std::optional<ShatterDef> shatter{};
  std::optional<ExplosiveDef> explosion{};

  void fields(Fields& field);
};

struct ExplosionDef {
  Vector3 position{};
  Fixed radius = 5;
  /// At the centre. It falls linearly to 0 with the distance to a body's nearest point.
  Fixed damage = 100;
  /// The speed given to a light body at the centre. By default it is 8 m/s times the root of the radius.
  std::optional<Fixed> push{};
  /// Only passed on to events, so that a game knows whom to credit.
  BodyId source{};
};

struct DamageEvent {
  /// Each with what `source` is.
  enum class Cause : std::uint8_t {
    direct,      ///< None: a call of `damage`, or an action.
    hit,         ///< The other body.
    load,        ///< None.
    crush,       ///< The crusher.
    projectile,  ///< None.
    blast,       ///< The explosion's source.
    fragment,    ///< The body that shattered.
  };

  Cause cause = Cause::direct;
  /// Either may be gone.
  BodyId body{};
  BodyId source{};
  Vector3 point{};
  /// What it lost, which is never more than it had, and what it has left.
  Fixed amount{};
  Fixed health{};

  void fields(Fields& field);
};

/// The body is gone, so this holds what a game may still want of it.
struct BreakEvent {
  BodyId body{};
  std::uint64_t user_id = 0;
  /// Its centre of mass, and how far it reached from there.
  Vector3 position{};
  Fixed reach{};

  void fields(Fields& field);
};

struct BlastEvent {
  Vector3 position{};
  Fixed radius{};
  BodyId source{};

  void fields(Fields& field);
};

/// Makes a body of any type breakable, or as good as new: a burning fuse goes out. Throws DefinitionError.
void set_health(World& world, BodyId body, const HealthDef& definition);
/// None if the body cannot break, and 0 while its fuse burns.
[[nodiscard]] std::optional<Fixed> health(const World& world, BodyId body);
/// The definition that would make a body as breakable as this one is now.
[[nodiscard]] std::optional<HealthDef> health_definition(const World& world, BodyId body);

// Both act at once, so bodies may be gone when they return. Their events come with the next step's.
/// It does nothing to a body without health. Throws DefinitionError for a negative amount.
void damage(World& world, BodyId body, Fixed amount);
/// Throws DefinitionError.
void explode(World& world, const ExplosionDef& definition);

// From the last step, in the order in which they happened.
[[nodiscard]] std::span<const DamageEvent> damage_events(const World& world);
[[nodiscard]] std::span<const BreakEvent> break_events(const World& world);
[[nodiscard]] std::span<const BlastEvent> blast_events(const World& world);

}  // namespace pawl
