// Highway compiles this file once for each instruction set.
#include "solver/kernels.hpp"
#include "tuning.hpp"

#ifndef HWY_DISABLED_TARGETS
// Those that Kernel does not name.
#define HWY_DISABLED_TARGETS (HWY_SSSE3 | HWY_AVX3_DL | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128)
#endif
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "solver/vector_kernels.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

#if HWY_TARGET == HWY_SSE4 || HWY_TARGET == HWY_AVX2 || HWY_TARGET == HWY_AVX3 || HWY_TARGET == HWY_NEON
#define PAWL_LANES HWY_INLINE

HWY_BEFORE_NAMESPACE();
namespace pawl::HWY_NAMESPACE {
namespace {

#include "solver/vector_lanes.inc"

#include "solver/lane_algebra.inc"
#include "solver/lane_geometry.inc"

#include "solver/contact_kernel.inc"
#include "solver/joint_kernel.inc"

constexpr Kernels kernel{contact_kernel, joint_kernel};

}  // namespace
}  // namespace pawl::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

#if HWY_ONCE
namespace pawl {

const Kernels* vector_kernel([[maybe_unused]] Kernel kernel) {
  // Asking the processor is slow, and its answer never changes.
  [[maybe_unused]] static const std::int64_t supported = HWY_SUPPORTED_TARGETS;
#if HWY_TARGETS & HWY_SSE4
  if (kernel == Kernel::sse4 && (supported & HWY_SSE4) != 0) {
    return &N_SSE4::kernel;
  }
#endif
#if HWY_TARGETS & HWY_AVX2
  if (kernel == Kernel::avx2 && (supported & HWY_AVX2) != 0) {
    return &N_AVX2::kernel;
  }
#endif
#if HWY_TARGETS & HWY_AVX3
  if (kernel == Kernel::avx512 && (supported & HWY_AVX3) != 0) {
    return &N_AVX3::kernel;
  }
#endif
#if HWY_TARGETS & HWY_NEON
  if (kernel == Kernel::neon && (supported & HWY_NEON) != 0) {
    return &N_NEON::kernel;
  }
#endif
  return nullptr;
}

}  // namespace pawl
#endif
