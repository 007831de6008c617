// Teleporters and jump pads. Jointed bodies go together, and stay if they are joined to something that cannot go.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "pawl/sim/body.hpp"

namespace pawl {

class Fields;
class World;

// Never used again once the thing is gone. The default names none.
enum class TeleporterId : std::uint32_t {};
enum class JumpPadId : std::uint32_t {};

/// A sphere. It takes a body, character or projectile whose centre enters it, keeping offset and velocity.
struct TeleporterDef {
  Vector3 position{};
  Fixed radius = 1;
  Vector3 destination{};
  /// It takes the bodies on these layers.
  std::uint32_t mask = all_layers;
};

struct TeleportEvent {
  BodyId body{};
  TeleporterId teleporter{};
  /// What was added to the body's position.
  Vector3 shift{};

  void fields(Fields& field);
};

/// A level disc, which stops nothing itself. It launches a dynamic body that comes down to it with its centre over it.
struct JumpPadDef {
  Vector3 position{};
  Fixed radius = 1;
  /// Give either the velocity that a body leaves with, or the place where it is to land.
  std::optional<Vector3> velocity{};
  std::optional<Vector3> target{};
  /// Of the top of the arc to a target, above the higher of its ends.
  Fixed height = 2;
  /// It launches the bodies on these layers.
  std::uint32_t mask = all_layers;
};

struct JumpPadEvent {
  BodyId body{};
  JumpPadId pad{};

  void fields(Fields& field);
};

// Both throw DefinitionError.
TeleporterId add_teleporter(World& world, const TeleporterDef& definition);
JumpPadId add_jump_pad(World& world, const JumpPadDef& definition);

[[nodiscard]] bool contains(const World& world, TeleporterId teleporter);
[[nodiscard]] bool contains(const World& world, JumpPadId pad);

// Of all that there are, in order of id.
[[nodiscard]] std::vector<TeleporterDef> teleporter_definitions(const World& world);
[[nodiscard]] std::vector<JumpPadDef> jump_pad_definitions(const World& world);

// Both throw InputError if there is no such thing.
void remove_teleporter(World& world, TeleporterId teleporter);
void remove_jump_pad(World& world, JumpPadId pad);

// From the last step, in order of body.
[[nodiscard]] std::span<const TeleportEvent> teleport_events(const World& world);
[[nodiscard]] std::span<const JumpPadEvent> jump_pad_events(const World& world);

}  // namespace pawl
