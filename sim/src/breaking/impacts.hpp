// How hard the contacts that began in this step hit. It reads the step's buffers, so it is only for use within a step.
#pragma once

#include <span>
#include <vector>

#include "breaking/health_table.hpp"
#include "pawl/sim/world.hpp"

namespace pawl::wrecking {

struct Impact {
  Touch touch{};
  /// Along the normal: as the surfaces met, and at the start of the step.
  Fixed speed{};
  Fixed start_speed{};
  /// What an impulse along the normal has to stop. Turning makes it less than the pair's reduced mass.
  Scaled mass{};
  /// From each centre of mass to the point, which holds even if the body has been teleported since.
  Vector3 first_arm{};
  Vector3 second_arm{};
};

/// Those with a body that has health, in the order of the contact events.
std::vector<Impact> impacts_of(const World& world, const HealthTable& table);

/// Takes back what the step did to the velocities of the bodies that met, and of all that they were solved with.
void undo_impacts(World& world, std::span<const Impact> impacts);

}  // namespace pawl::wrecking
