#include "pawl/sim/frame.hpp"

namespace pawl {

Fixed Water::height_at(Fixed x, Fixed z) const {
  Fixed height = region.max.y;
  for (const Swell& swell : swells) {
    height += swell.amplitude * sin(swell.wave_x * x + swell.wave_z * z - swell.phase);
  }
  for (const Ripple& ripple : ripples) {
    const Fixed across = (length({x - ripple.x, 0, z - ripple.z}) - ripple.radius) / ripple.width;
    if (abs(across) < 1) {
      height += ripple.amplitude * sin(pi * across) * (1 - across * across);
    }
  }
  return height;
}

}  // namespace pawl
