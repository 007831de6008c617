#pragma once

#include <vector>

#include "particles/records.hpp"

namespace pawl::verlet {

/// Adds all of it, or throws DefinitionError and adds nothing. The links name particles by their place in the list.
std::vector<ParticleId> add_assembly(World& world, const std::vector<ParticleDef>& particles, std::vector<Link> links);

}  // namespace pawl::verlet
