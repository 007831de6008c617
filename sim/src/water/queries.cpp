// What users ask of water.
#include "water/immersion.hpp"
#include "water/water_system.hpp"
#include "world/access.hpp"

namespace pawl {

std::optional<WaterSample> water_at(const World& world, const Vector3& point) {
  const WaterSystem* system = water_of(world);
  if (system == nullptr) {
    return std::nullopt;
  }
  for (const Pool& pool : system->pools()) {
    if (!pool.has_liquid() || !overlap(swept(pool.liquid, {0, Fixed::max(), 0}), {point, point})) {
      continue;
    }
    const SurfacePatch patch = Surface(pool, system->rings, world, Surface::Moment::now).patch_at(point, {{}, {}, {}});
    if (point.y <= patch.height) {
      return WaterSample{pool.id, patch.height, patch.height - point.y, pool.definition.density, patch.flow};
    }
  }
  return std::nullopt;
}

Displacement displacement(const World& world, BodyId body) {
  const Pose pose = world.pose(body);
  Displacement whole{.centre = pose.position};
  const WaterSystem* system = water_of(world);
  if (system == nullptr) {
    return whole;
  }
  const Geometry& geometry = *state_of(world).properties_of(body.index).geometry;
  const Placement frame{pose.position, axes_of(pose.rotation)};
  for (const Surface& surface : system->surfaces(world, Surface::Moment::now)) {
    for (std::uint32_t piece = 0; piece < geometry.solids.size(); ++piece) {
      if (const auto wet = immersion_of(geometry, piece, frame, surface)) {
        whole.volume = whole.volume + wet->volume;
        whole.centre += (wet->centre - whole.centre) * (wet->volume / whole.volume).to_fixed();
      }
    }
  }
  return whole;
}

std::span<const WaterEvent> water_events(const World& world) {
  const WaterSystem* system = water_of(world);
  return system != nullptr ? system->events : std::span<const WaterEvent>();
}

}  // namespace pawl
