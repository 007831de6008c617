// Particles and links as they are kept. The names in their field lists are those of the snapshot's columns.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "pawl/sim/particle.hpp"
#include "state/shared_table.hpp"

namespace pawl::verlet {

struct Pin {
  /// None for the world.
  BodyId body{};
  /// In the body's frame.
  Vector3 point{};

  void fields(Fields& field);
};

/// One place in the table. It changes only when its particle is added, removed, pinned, woken or put to rest.
struct Particle {
  std::uint32_t generation = 1;
  bool used = false;
  std::string name{};
  ParticleStuff stuff{};
  std::optional<Pin> pin{};
  /// While it sleeps.
  Vector3 rest{};
  /// In the first particle of a sleeping group: where the group lies, and the stamp of the bodies there.
  Bounds region{};
  std::uint64_t surroundings = 0;

  [[nodiscard]] std::uint64_t hash() const { return hash_fields(*this); }
  void fields(Fields& field);
};

/// An awake particle.
struct Mover {
  std::uint32_t index = 0;
  std::uint16_t still_ticks = 0;
  /// Not 0 if it has a link that has never been brought to its length.
  std::uint16_t unsettled = 0;
  Vector3 position{};
  Vector3 velocity{};

  void fields(Fields& field);
};

struct Link {
  /// Names its item in frames.
  std::uint64_t number = 0;
  std::uint32_t a = 0;
  std::uint32_t b = 0;
  Fixed length{};
  Fixed min_length{};
  bool brace = false;

  [[nodiscard]] std::uint64_t hash() const { return hash_fields(*this); }
  void fields(Fields& field);
};

// Both throw DefinitionError.
void check(const ParticleDef& particle);
void check(const Link& link);

}  // namespace pawl::verlet
