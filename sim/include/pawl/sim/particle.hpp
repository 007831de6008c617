// Verlet particles joined by distance links, for ropes and stick figures. Bodies stop and carry them, but they push
// no body and do not meet each other: what must bear a load is a joint.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "pawl/sim/body.hpp"

namespace pawl {

class World;

/// Names one particle for good. The default names none.
enum class ParticleId : std::uint64_t {};

/// What a particle is made of.
struct ParticleStuff {
  Fixed radius = 0.03_fx;
  /// It counts against linked particles, water and blasts, but not against bodies.
  Scaled mass = 1;
  /// Combined with a body's as between two bodies.
  Fixed friction = 0.6_fx;
  /// Per second: v' = -k v.
  Fixed drag{};
  /// It meets the bodies on these layers.
  std::uint32_t mask = all_layers;
  /// Sets only the look.
  Material material = Material::none;
};

struct ParticleDef {
  /// With one, it is among the world's markers, and so in traces.
  std::string name{};
  Vector3 position{};
  Vector3 velocity{};
  ParticleStuff stuff{};
};

struct LinkDef {
  ParticleId a{};
  ParticleId b{};
  /// By default their distance now.
  std::optional<Fixed> length{};
  /// By default the length, which makes a rod. With 0 it is a cord.
  std::optional<Fixed> min_length{};
  /// It only keeps the distance: it is not drawn and meets no body.
  bool brace = false;
};

struct RopeDef {
  /// Its particles are NAME.0, NAME.1 and so on.
  std::string name{};
  Vector3 from{};
  Vector3 to{};
  /// By default the distance. A longer rope starts as an arc that sags with gravity.
  std::optional<Fixed> length{};
  std::uint32_t links = 20;
  ParticleStuff stuff{.drag = 1, .material = Material::wood};
};

/// Eleven particles, named NAME.head, .neck and .pelvis, and NAME.left_ or NAME.right_ elbow, hand, knee and foot.
struct StickFigureDef {
  std::string name{};
  /// Of its feet. Unturned, it stands along y and faces +z.
  Vector3 position{};
  Quaternion rotation{};
  Vector3 velocity{};
  Fixed height = 1.8_fx;
  /// The head has three times the radius.
  ParticleStuff stuff{.radius = 0.04_fx, .drag = 0.5_fx};
};

struct ParticleState {
  Vector3 position{};
  Vector3 velocity{};
  bool awake = true;
};

// These throw DefinitionError, and then add nothing.
ParticleId add_particle(World& world, const ParticleDef& definition);
void add_link(World& world, const LinkDef& definition);
/// Returns its particles in order, from `from` to `to`.
std::vector<ParticleId> add_rope(World& world, const RopeDef& definition);
/// Returns its particles in the order named above, the left side first.
std::vector<ParticleId> add_stick_figure(World& world, const StickFigureDef& definition);

[[nodiscard]] bool contains(const World& world, ParticleId particle);

// These throw InputError for the id of no particle.
[[nodiscard]] ParticleState particle_state(const World& world, ParticleId particle);
[[nodiscard]] std::string particle_name(const World& world, ParticleId particle);
/// Speeds are clamped to the stated range.
void set_velocity(World& world, ParticleId particle, const Vector3& velocity);
/// Holds it where it is: on a body, for as long as that exists, or else in the world.
void pin(World& world, ParticleId particle, BodyId body = {});
void unpin(World& world, ParticleId particle);
/// Both look at every link of the world.
void remove_links(World& world, ParticleId a, ParticleId b);
void remove_particles(World& world, std::span<const ParticleId> particles);

}  // namespace pawl
