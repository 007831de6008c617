// How a step is carried out. Nothing here is state, and no choice changes a result.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace pawl {

enum class Kernel : std::uint8_t { scalar, sse4, avx2, avx512, neon };

/// The kernels that this build can run on this machine, from scalar to the widest.
std::vector<Kernel> available_kernels();
Kernel best_kernel();
/// The enumerator's name, such as "avx2".
std::string_view to_string(Kernel kernel);

struct Execution {
  /// One that is not available falls back to scalar.
  Kernel kernel = best_kernel();
};

}  // namespace pawl
