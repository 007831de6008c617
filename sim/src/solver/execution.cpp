#include "pawl/sim/execution.hpp"

#include <array>

#include "solver/kernels.hpp"

namespace pawl {
namespace {

constexpr std::array narrowest_first{Kernel::neon, Kernel::sse4, Kernel::avx2, Kernel::avx512};

}  // namespace

std::vector<Kernel> available_kernels() {
  std::vector kernels{Kernel::scalar};
  for (const Kernel kernel : narrowest_first) {
    if (vector_kernel(kernel) != nullptr) {
      kernels.push_back(kernel);
    }
  }
  return kernels;
}

Kernel best_kernel() {
  Kernel best = Kernel::scalar;
  for (const Kernel kernel : narrowest_first) {
    best = vector_kernel(kernel) != nullptr ? kernel : best;
  }
  return best;
}

std::string_view to_string(Kernel kernel) {
  constexpr std::array<std::string_view, 5> names{"scalar", "sse4", "avx2", "avx512", "neon"};
  return names.at(static_cast<std::size_t>(kernel));
}

}  // namespace pawl
