// The forces are those on a body in water. Drag is taken implicitly, so it is stable however light the speck is.
#include "projectiles/wading.hpp"

#include "pawl/sim/water.hpp"
#include "pawl/sim/world.hpp"
#include "projectiles/projectiles_tuning.hpp"

namespace pawl::flight {

Waters::Waters(const World& world)
    : world_(world),
      any_(!waters(world).empty()),
      fall_(length(world.definition().gravity) / world.definition().tick_rate / world.definition().tick_rate) {}

std::optional<Wading> Waters::wading_of(const Speck& speck) const {
  const std::optional<WaterSample> water = water_at(world_, speck.position - Vector3{0, speck.radius, 0});
  if (!water || water->depth <= 0) {
    return std::nullopt;
  }
  const Fixed wet = std::min<Fixed>(water->depth / (2 * speck.radius), 1);
  const Scaled radius = speck.radius;
  const Scaled cap_volume = radius * radius * radius * (pi * 4 / 3 * wet * wet * (3 - 2 * wet));
  const Scaled displaced = cap_volume * water->density / speck.mass;

  const Fixed least_draft = tuning::speck_draft_in_falls * fall_;
  const Fixed most_lift =
      water->depth < tuning::speck_most_lift * least_draft ? water->depth / least_draft : tuning::speck_most_lift;
  const Fixed lift = std::min<Scaled>(displaced, most_lift).to_fixed();

  const Vector3 relative = speck.velocity - water->flow;
  const Fixed rate = 1 + length(relative) / (tuning::speck_drag_length_in_radii * speck.radius);
  const Fixed drag = water_definition(world_, water->water).drag / world_.definition().tick_rate;
  Scaled resistance = displaced * rate * drag;
  if (wet < 1 || most_lift < tuning::speck_most_lift) {
    // Buoyancy is a spring here, and is read only once a tick, which would feed its bobbing.
    resistance = resistance + sqrt(lift * (fall_ / water->depth));
  }
  const Fixed kept = (Scaled(1) / (resistance + 1)).to_fixed();
  return Wading{water->flow + relative * kept, (1 - lift) * kept};
}

}  // namespace pawl::flight
