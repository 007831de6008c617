// What a frame says about the place where a sound is made or heard.
#pragma once

#include "pawl/sim/frame.hpp"

namespace pawl::render::sound {

/// In metres; 0 out of the water, and on ice.
float depth_at(const Frame& frame, const Vector3& point);

/// The first that holds the point, or null.
const Zone* zone_at(const Frame& frame, Zone::Kind kind, const Vector3& point);

/// The seconds in which the echo of the zone that is nearest to the point falls by 60 dB; 0 if there is none.
float echo_seconds_near(const Frame& frame, const Vector3& point);

}  // namespace pawl::render::sound
