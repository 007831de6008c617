// Light spheres for bullets, fragments and shell casings. They meet bodies, but not each other, and do not spin.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "pawl/sim/body.hpp"
#include "pawl/sim/integrator.hpp"

namespace pawl {

class Fields;
class World;

/// Names one projectile for good. Ids rise in the order of launch, and the default names none.
enum class ProjectileId : std::uint64_t {};

enum class OnHit : std::uint8_t {
  bounce,  ///< It bounces or slides on, and may come to rest.
  stop,    ///< It ends where it hits, and is gone in the next step.
};

struct ProjectileDef {
  /// With one, it is among the world's markers, and so in traces.
  std::string name{};
  Vector3 position{};
  Vector3 velocity{};
  Fixed radius = 0.01_fx;
  /// By default that of a sphere of water.
  std::optional<Scaled> mass{};
  /// v' = gravity * gravity_scale - drag * (v - wind), by one step of the integrator in each tick.
  Fixed gravity_scale = 1;
  Fixed drag{};
  Vector3 wind{};
  Integrator integrator = Integrator::verlet;
  /// Seconds until it appears, and from then until it is gone. With no lifetime it stays.
  Fixed delay{};
  std::optional<Fixed> lifetime{};
  OnHit on_hit = OnHit::bounce;
  /// Each is combined with a body's as between two bodies.
  Fixed restitution{};
  Fixed friction = 0.6_fx;
  /// Dealt by a hit. A ricochet keeps the same share of it as of its energy. By default it is what the energy of
  /// each hit is worth, as between two bodies.
  std::optional<Fixed> damage{};
  /// A body that it passes through: usually the shooter.
  BodyId ignore{};
  /// It meets the bodies on these layers.
  std::uint32_t mask = all_layers;
  /// Yours to use. Events repeat it.
  std::uint64_t user_id = 0;
};

struct ProjectileState {
  ProjectileId id{};
  Vector3 position{};
  Vector3 velocity{};
  bool at_rest = false;
};

/// A hit. Sliding and lying on a body are none.
struct ProjectileEvent {
  ProjectileId projectile{};
  /// It may be gone since.
  BodyId body{};
  /// On the body, where that is at the end of the step, and out of it.
  Vector3 point{};
  Vector3 normal{};
  /// Against the body's surface, just before the hit.
  Fixed speed{};
  Fixed damage{};
  std::uint64_t user_id = 0;
  /// The way that it was going against the body's surface: a unit vector.
  Vector3 direction{};

  void fields(Fields& field);
};

/// Throws DefinitionError.
ProjectileId launch(World& world, const ProjectileDef& definition);

/// From its launch, through any delay, until it is gone.
[[nodiscard]] bool contains(const World& world, ProjectileId projectile);

// Both throw InputError for the id of no projectile.
[[nodiscard]] ProjectileState projectile_state(const World& world, ProjectileId projectile);
void remove_projectile(World& world, ProjectileId projectile);

/// Those that have appeared, in order of id.
[[nodiscard]] std::vector<ProjectileState> projectiles(const World& world);

/// From the last step, in order of projectile and then of time.
[[nodiscard]] std::span<const ProjectileEvent> projectile_events(const World& world);

}  // namespace pawl
