// One body of water, and a ring on it.
#pragma once

#include <cstdint>
#include <vector>

#include "pawl/sim/frame.hpp"
#include "pawl/sim/water.hpp"
#include "pawl/sim/world.hpp"

namespace pawl {

/// What follows from a Wave.
struct Train {
  /// With no phase.
  Swell swell{};
  Vector3 direction{};
  /// In radians a metre, radians a second and turns a step.
  Fixed number{};
  Fixed frequency{};
  Fixed turns{};
};

struct Pool {
  WaterId id{};
  WaterDef definition{};
  /// While it is frozen: the sheet, and the dynamic bodies that it holds, which are static until it melts.
  std::vector<BodyId> ice{};
  std::vector<BodyId> held{};

  // These follow from the definition, and are not saved.
  /// Up to the calm surface or to the ice. It has no height in a pool that is frozen through.
  Bounds liquid{};
  std::vector<Train> trains{};

  [[nodiscard]] bool is_frozen() const { return definition.temperature < 0; }
  [[nodiscard]] bool has_liquid() const { return liquid.min.y < liquid.max.y; }
  [[nodiscard]] Bounds region() const { return {definition.min, definition.max}; }

  /// The definition must have been checked.
  void derive(const WorldDef& world);
  void fields(Fields& field);
};

/// Throws DefinitionError.
void check(const WaterDef& definition);

/// Unlike `overlap`, it is false for boxes that only touch.
constexpr bool share_volume(const Bounds& a, const Bounds& b) {
  return a.min.x < b.max.x && b.min.x < a.max.x && a.min.y < b.max.y && b.min.y < a.max.y && a.min.z < b.max.z &&
         b.min.z < a.max.z;
}

struct Ring {
  WaterId water{};
  Fixed x{};
  Fixed z{};
  Fixed height{};
  Fixed radius{};

  [[nodiscard]] Fixed width() const;
  /// The radius at which it has faded away.
  [[nodiscard]] Fixed reach() const;
  [[nodiscard]] Fixed speed(const WorldDef& world) const;
  [[nodiscard]] Ripple ripple() const;

  void fields(Fields& field);
};

}  // namespace pawl
