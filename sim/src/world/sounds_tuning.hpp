// What is worth hearing. None of this changes a hash.
#pragma once

#include <cstddef>

#include "pawl/sim/fixed.hpp"

namespace pawl::tuning {

/// In metres a second: a fall of 13 mm. A pile that settles stays under it.
inline constexpr Fixed quietest_impact = 0.5_fx;
/// In metres a second. It is well above the slip of a body that rolls or rests.
inline constexpr Fixed quietest_slide = 0.2_fx;
/// In metres a second. A character that shuffles on the spot makes no steps.
inline constexpr Fixed quietest_walk = 0.3_fx;

/// In a tick. More would be masked by these, and each costs a recording a few bytes.
inline constexpr std::size_t most_impacts = 4;
inline constexpr std::size_t most_slides = 2;

/// A viewer's scrape lasts until the next report.
inline constexpr std::uint32_t slides_a_second = 6;

/// People change from the one gait to the other at about this many metres a second.
inline constexpr Fixed running_speed = 2.5_fx;
inline constexpr std::uint32_t walking_steps_a_second = 2;
inline constexpr std::uint32_t running_steps_a_second = 3;

}  // namespace pawl::tuning
