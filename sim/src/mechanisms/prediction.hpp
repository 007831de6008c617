// Where a mechanism is heading.
#pragma once

#include <span>

#include "mechanisms/tracking.hpp"

namespace pawl::mechanisms {

/// From the moments, the latest first.
Posture predict(const Program& program, std::span<const Moment> moments, Precise time);

/// The posture that lies this far on from `to`, on the line from `from`. The two must differ.
Posture carried_on(const Program& program, const Posture& from, const Posture& to, Precise travel);

}  // namespace pawl::mechanisms
