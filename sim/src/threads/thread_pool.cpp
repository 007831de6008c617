#include <string>

#include "pawl/sim/error.hpp"
#include "pawl/sim/execution.hpp"

namespace pawl {

struct ThreadPool::Parts {};

ThreadPool::ThreadPool(std::uint32_t threads) {
  if (threads == 0 || threads > max_threads) {
    throw InputError("a thread pool takes from 1 to " + std::to_string(max_threads) + " threads");
  }
}

ThreadPool::~ThreadPool() = default;

}  // namespace pawl
