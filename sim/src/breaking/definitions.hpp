// Each check throws DefinitionError.
#pragma once

#include "pawl/sim/breaking.hpp"

namespace pawl {

void check_definition(const ShatterDef& definition);
void check_definition(const ExplosiveDef& definition);
void check_definition(const HealthDef& definition);
void check_definition(const ExplosionDef& definition);
void check_damage(Fixed amount);

}  // namespace pawl
