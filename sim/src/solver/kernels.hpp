#pragma once

#include "joints/joint_tuning.hpp"
#include "pawl/sim/execution.hpp"
#include "solver/joint_blocks.hpp"

namespace pawl {

struct Kernels {
  ContactKernel contacts;
  JointKernel joints;
};

const Kernels& scalar_kernel();

/// Null unless this build has that kernel and this machine can run it.
const Kernels* vector_kernel(Kernel kernel);

/// The bounce pass, on one contact.
void bounce_lane(Block& block, std::size_t lane, bool grounded, const BodyArrays& bodies);

}  // namespace pawl
