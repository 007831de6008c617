// How a step is carried out. Nothing here is state, and no choice changes a result.
#pragma once

#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

namespace pawl {

enum class Kernel : std::uint8_t { scalar, sse4, avx2, avx512, neon };

/// The kernels that this build can run on this machine, from scalar to the widest.
std::vector<Kernel> available_kernels();
Kernel best_kernel();
/// The enumerator's name, such as "avx2".
std::string_view to_string(Kernel kernel);

inline constexpr std::uint32_t max_threads = 64;

/// Threads that share the work of a step. They sleep between steps, and a small world never wakes them.
/// A step that finds the pool busy with another runs on its own thread alone.
class ThreadPool {
 public:
  /// The thread that steps is one of them. Throws InputError for 0, or for more than `max_threads`.
  explicit ThreadPool(std::uint32_t threads);
  ThreadPool(const ThreadPool&) = delete;
  ThreadPool& operator=(const ThreadPool&) = delete;
  ~ThreadPool();

 private:
  friend class Team;
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

/// Is told what a step is doing, on the thread that steps, so that it can time the phases with a clock of its own.
class Profiler {
 public:
  Profiler() = default;
  Profiler(const Profiler&) = delete;
  Profiler& operator=(const Profiler&) = delete;
  virtual ~Profiler() = default;

  /// The phase lasts until the next call or the end of the step, and may come again. Its name is a literal, meant for
  /// people: another release may have other phases.
  virtual void enter(std::string_view phase) = 0;
};

struct Execution {
  /// One that is not available falls back to scalar.
  Kernel kernel = best_kernel();
  /// Either may be null, and must outlive whatever is given this.
  ThreadPool* threads = nullptr;
  Profiler* profiler = nullptr;
};

}  // namespace pawl
