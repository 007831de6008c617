// Pools of water: buoyancy, drag, currents, waves and ice. docs/water.md describes the model.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "pawl/sim/body.hpp"

namespace pawl {

class Fields;
class World;

/// Names one pool for good. The default names none.
enum class WaterId : std::uint32_t {};

/// A train of straight waves, which travel at the speed that their length gives them in deep water.
struct Wave {
  /// Of a crest, above the calm surface.
  Fixed amplitude = 0.1_fx;
  /// From crest to crest.
  Fixed length = 10;
  /// Level, and of any length but 0.
  Vector3 direction{1, 0, 0};

  void fields(Fields& field);

  friend bool operator==(const Wave&, const Wave&) = default;
};

/// A box of water along the world's axes. It has no walls or floor, and may touch other pools but not overlap them.
struct WaterDef {
  Vector3 min{};
  /// The calm surface is at its y.
  Vector3 max{};
  Fixed density = 1000;
  /// Multiplies all of the water's resistance.
  Fixed drag = 1;
  /// In degrees Celsius. Below 0, the surface is a sheet of ice.
  Fixed temperature = 20;
  Vector3 current{};
  std::vector<Wave> waves{};

  void fields(Fields& field);

  friend bool operator==(const WaterDef&, const WaterDef&) = default;
};

/// The liquid at one point.
struct WaterSample {
  WaterId water{};
  /// The y of the surface above the point, or of the underside of the ice.
  Fixed surface{};
  /// Of the point, below that.
  Fixed depth{};
  Fixed density{};
  /// The velocity of the current and the waves together.
  Vector3 flow{};
};

/// The part of a body that is in liquid.
struct Displacement {
  /// In cubic metres.
  Scaled volume{};
  /// Its centroid, in the world. With no volume, it is the body's origin.
  Vector3 centre{};
};

/// A dynamic body's dealings with a pool. One that sinks gives `entered`, perhaps `splash`, and then `submerged`.
struct WaterEvent {
  enum class Kind : std::uint8_t {
    entered,    ///< Some of it is wet.
    splash,     ///< It entered by falling through the surface at 0.5 m/s or more.
    submerged,  ///< All of it is below the surface.
    surfaced,   ///< It no longer is.
    left,       ///< None of it is wet. The pool may be gone.
  };

  Kind kind = Kind::entered;
  WaterId water{};
  BodyId body{};
  /// The body's centre of mass, or for a splash the surface above or below that.
  Vector3 position{};
  /// Of a splash: how fast the body fell.
  Fixed speed{};

  void fields(Fields& field);
};

// These three wake what is in the pool. A bad definition changes nothing, and throws DefinitionError, whose `part` is
// the wave at fault if one is.
WaterId add_water(World& world, const WaterDef& definition);
void redefine_water(World& world, WaterId water, const WaterDef& definition);
void remove_water(World& world, WaterId water);

[[nodiscard]] bool contains(const World& world, WaterId water);
/// In order of id.
[[nodiscard]] std::vector<WaterId> waters(const World& world);
[[nodiscard]] WaterDef water_definition(const World& world, WaterId water);

/// Of all water, which freezes or melts at once.
void set_temperature(World& world, Fixed celsius);

/// Starts a ring that spreads and fades, on the unfrozen pool that the point is in or just above, if there is one.
/// The ring's crest reaches `height`, up to 10 m or half the pool's depth.
void raise_wave(World& world, const Vector3& point, Fixed height);

/// Empty unless the point is in liquid.
[[nodiscard]] std::optional<WaterSample> water_at(const World& world, const Vector3& point);
[[nodiscard]] Displacement displacement(const World& world, BodyId body);

/// From the last step, in order of body and then as they happened.
[[nodiscard]] std::span<const WaterEvent> water_events(const World& world);

}  // namespace pawl
