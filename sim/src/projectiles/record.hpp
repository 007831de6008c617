// A projectile as it is kept: one record with no padding, so that all of them are copied and hashed as a block.
#pragma once

#include <cstdint>
#include <vector>

#include "pawl/sim/basics.hpp"
#include "pawl/sim/projectile.hpp"
#include "projectiles/speck.hpp"

namespace pawl::flight {

enum class Phase : std::uint8_t {
  flying,
  /// It touched a body in the last step.
  sliding,
  resting,
};

inline constexpr TickNumber never = UINT64_MAX;
/// The damage of a projectile that was given none: each hit deals what its energy is worth.
inline constexpr Fixed by_energy = -1;

struct Projectile {
  ProjectileId id{};
  /// It is there from the first of these ticks to the second.
  TickNumber first_tick = 0;
  TickNumber last_tick = never;
  Vector3 position{};
  Vector3 velocity{};
  Vector3 wind{};
  Fixed drag{};
  Fixed gravity_scale{};
  Fixed radius{};
  BodyId ignore{};
  std::uint32_t mask = all_layers;
  Phase phase = Phase::flying;
  /// The ticks in which it has slid on a resting body since it was last faster than a creep.
  std::uint8_t creeping_ticks = 0;
  Integrator integrator = Integrator::verlet;
  OnHit on_hit = OnHit::bounce;
  Scaled mass{};
  Fixed restitution{};
  Fixed friction{};
  Fixed damage{};
  std::uint64_t user_id = 0;
  /// While it rests, the stamp of the bodies around it.
  std::uint64_t surroundings = 0;

  [[nodiscard]] Speck speck() const { return {position, velocity, radius, mass}; }

  /// In the order of the members, as hash_block needs.
  void fields(Fields& field);
};

/// A projectile came out of a teleporter.
struct Jump {
  ProjectileId projectile{};
  Vector3 position{};
  Fixed gate_radius{};

  void fields(Fields& field);
};

/// What happened in the last step, in order of projectile.
struct News {
  std::vector<ProjectileEvent> hits{};
  std::vector<Jump> jumps{};
};

/// It has no id yet. This and the next throw DefinitionError.
Projectile projectile_of(const ProjectileDef& definition, TickNumber now, std::uint32_t tick_rate);
void check(const Projectile& projectile);

}  // namespace pawl::flight
