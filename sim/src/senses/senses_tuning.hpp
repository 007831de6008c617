// The numbers of sight and hearing.
#pragma once

#include "pawl/sim/fixed.hpp"

namespace pawl::limits {

inline constexpr Fixed metres_per_unit = 1'000;

}  // namespace pawl::limits

namespace pawl::tuning {

inline constexpr Fixed units_per_loudness = 20;
inline constexpr Fixed echo_gain = 2;
/// Feet sink a little into a floor, and must still be in a zone that stands on it.
inline constexpr Fixed zone_floor_slack = 0.02_fx;
/// A roof any higher than this over a point casts no shade. It is the size of the largest static shape.
inline constexpr Fixed sky_height = 4'000;

}  // namespace pawl::tuning
