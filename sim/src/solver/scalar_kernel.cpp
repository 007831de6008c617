#include "solver/kernels.hpp"
#include "solver/scalar_lanes.hpp"
#include "tuning.hpp"

namespace pawl {
namespace scalar {
namespace {

#include "solver/lane_algebra.inc"
#include "solver/lane_geometry.inc"

#include "solver/contact_kernel.inc"
#include "solver/joint_kernel.inc"

constexpr Kernels kernel{contact_kernel, joint_kernel};

}  // namespace
}  // namespace scalar

const Kernels& scalar_kernel() { return scalar::kernel; }

void bounce_lane(Block& block, std::size_t lane, bool grounded, const BodyArrays& bodies) {
  if (grounded) {
    scalar::solve_lanes<Pass::bounce, true>(block, lane, {}, bodies);
  } else {
    scalar::solve_lanes<Pass::bounce, false>(block, lane, {}, bodies);
  }
}

}  // namespace pawl
