// How mechanisms look. Nothing here is hashed.
#pragma once

#include "mechanisms/design.hpp"

namespace pawl::mechanisms {

/// Runs the program ahead, and gives the blueprint the pose, scale and region that suit its whole motion.
void lay_out_diagram(Design& design, std::size_t number);

/// Gives the design its figures and its layer depth.
void draw_figures(Design& design);

/// The number is the mechanism's place in its world.
void present(const Design& design, const Progress& progress, std::size_t number, Frame& frame);

}  // namespace pawl::mechanisms
