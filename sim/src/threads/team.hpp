// Work is cut into portions that write nothing in common, so no result depends on who takes which.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "pawl/sim/execution.hpp"

namespace pawl {

/// What two threads write should lie this far apart.
inline constexpr std::size_t cache_line = 64;

struct Portion {
  std::size_t begin = 0;
  std::size_t end = 0;
  /// Under the team's size. No two portions run at once with the same one.
  std::uint32_t worker = 0;

  template <class Element>
  [[nodiscard]] std::span<Element> of(std::span<Element> whole) const {
    return whole.subspan(begin, end - begin);
  }
};

/// A pool's threads, kept awake for one step. With no pool, or a busy one, it is the calling thread alone.
class Team {
 public:
  struct Job {
    std::size_t count = 0;
    std::size_t grain = 1;
    const void* work = nullptr;
    void (*call)(const void* work, Portion portion) = nullptr;
  };

  explicit Team(ThreadPool* pool);
  Team(const Team&) = delete;
  Team& operator=(const Team&) = delete;
  ~Team();

  [[nodiscard]] std::uint32_t size() const { return size_; }
  [[nodiscard]] bool would_share(std::size_t count, std::size_t grain) const { return size_ > 1 && count >= 2 * grain; }

  /// Covers 0 to `count` with portions of `grain`, or with a single one, which may be empty. Returns when all are done.
  template <class Work>
  void share(std::size_t count, std::size_t grain, const Work& work) {
    run({count, grain, &work,
         [](const void* erased, Portion portion) { (*static_cast<const Work*>(erased))(portion); }});
  }

  template <class Visit>
  void each(std::size_t count, std::size_t grain, const Visit& visit) {
    share(count, grain, [&visit](Portion portion) {
      for (std::size_t index = portion.begin; index < portion.end; ++index) {
        visit(index);
      }
    });
  }

  template <class First, class Second>
  void both(const First& first, const Second& second) {
    each(2, 1, [&](std::size_t which) { which == 0 ? first() : second(); });
  }

 private:
  void run(const Job& job);

  ThreadPool::Parts* pool_ = nullptr;
  std::uint32_t size_ = 1;
};

}  // namespace pawl
