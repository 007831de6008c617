#pragma once

#include "water/soaking.hpp"

namespace pawl {

/// Says whether the water holds a body up, and whether it must keep it awake.
void judge_rest(Participant& body, const Soaking& soaking, const Bath& bath);

}  // namespace pawl
