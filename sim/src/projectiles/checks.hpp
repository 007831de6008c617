// The ranges that projectiles and particles share. Each throws DefinitionError.
#pragma once

#include <string>

#include "pawl/sim/scaled.hpp"

namespace pawl::flight {

void check_range(const char* key, Fixed value, Fixed least, Fixed most);
void check_place(const char* key, const Vector3& position);
void check_speed(const char* key, const Vector3& velocity);
void check_sphere(Fixed radius, Scaled mass);
void check_name(const std::string& name);

}  // namespace pawl::flight
