#pragma once

#include "water/soaking.hpp"

namespace pawl {

/// Says whether the water holds a body up, and whether it must keep it awake. `gravity` is its downward acceleration.
void judge_rest(Participant& body, const Soaking& soaking, std::span<const Surface> surfaces, Fixed gravity);

}  // namespace pawl
