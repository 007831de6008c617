#pragma once

#include "pawl/sim/fixed.hpp"

namespace pawl {

/// sin(x) / x and cos(x): what a rotation needs, with no loss at tiny angles.
struct Arc {
  Fixed sinc;
  Fixed cos;
};

/// Takes the angle's square in Q64, so that small turns need no square root.
Arc arc_of_square(detail::Wide square);

}  // namespace pawl
