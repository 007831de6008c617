// A step has hundreds of short jobs, so threads spin between them and sleep only between steps. Each starts on its own
// share of a job, whose data it is likely to have cached, and then takes from the far end of the others'. Nobody waits
// for a thread that has claimed nothing, so one that is late or descheduled costs no time.
#include <algorithm>
#include <array>
#include <atomic>
#include <condition_variable>
#include <exception>
#include <mutex>
#include <optional>
#include <string>
#include <thread>
#include <utility>
#include <vector>

#include "pawl/sim/error.hpp"
#include "threads/team.hpp"

namespace pawl {
namespace {

/// Some tens of microseconds. After that, the core may be wanted by the very thread that is waited for.
constexpr std::uint32_t spins_before_yielding = 1'000;

void spin(std::uint32_t& spins) {
  if (spins >= spins_before_yielding) {
    std::this_thread::yield();
    return;
  }
  ++spins;
#if defined(__x86_64__) || defined(__i386__)
  __builtin_ia32_pause();
#elif defined(__aarch64__)
  __asm__ volatile("yield");
#endif
}

}  // namespace

/// The portions that one thread has yet to do.
class alignas(cache_line) Allotment {
 public:
  void fill(std::uint64_t first, std::uint64_t end) { range_.store(end << 32 | first, std::memory_order_release); }

  std::optional<std::uint32_t> claim(bool from_front) {
    std::uint64_t range = range_.load(std::memory_order_relaxed);
    while (true) {
      const auto first = static_cast<std::uint32_t>(range);
      const auto end = static_cast<std::uint32_t>(range >> 32);
      if (first == end) {
        return std::nullopt;
      }
      if (range_.compare_exchange_weak(range, from_front ? range + 1 : range - (std::uint64_t{1} << 32),
                                       std::memory_order_acquire, std::memory_order_relaxed)) {
        return from_front ? first : end - 1;
      }
    }
  }

 private:
  std::atomic<std::uint64_t> range_{0};
};

struct ThreadPool::Parts {
  explicit Parts(std::uint32_t count) : size(count) {}
  Parts(const Parts&) = delete;
  Parts& operator=(const Parts&) = delete;

  ~Parts() {
    announce(stopping);
    for (std::thread& thread : threads) {
      thread.join();
    }
  }

  void announce(std::atomic<bool>& news) {
    {
      const std::scoped_lock lock(mutex);
      news = true;
    }
    roused.notify_all();
  }

  void serve(std::uint32_t worker) {
    std::uint32_t done = 0;
    std::uint32_t spins = 0;
    while (!stopping.load(std::memory_order_relaxed)) {
      if (const std::uint32_t latest = jobs.load(std::memory_order_acquire); latest != done) {
        done = latest;
        help(worker);
        spins = 0;
      } else if (spins < spins_before_yielding || stepping.load(std::memory_order_relaxed)) {
        spin(spins);
      } else {
        std::unique_lock lock(mutex);
        roused.wait(lock, [this] { return stepping || stopping; });
        spins = 0;
      }
    }
  }

  /// The job is read only while a portion is held, which keeps it from ending.
  void help(std::uint32_t worker) {
    std::size_t finished = 0;
    for (std::uint32_t turn = 0; turn < size; ++turn) {
      while (const auto portion = allotments[(worker + turn) % size].claim(turn == 0)) {
        const std::size_t begin = *portion * job.grain;
        try {
          job.call(job.work, {begin, std::min(begin + job.grain, job.count), worker});
        } catch (...) {
          const std::scoped_lock lock(mutex);
          failure = std::current_exception();
        }
        ++finished;
      }
    }
    if (finished > 0) {
      unfinished.fetch_sub(finished, std::memory_order_release);
    }
  }

  void lead(const Team::Job& next) {
    const std::size_t portions = (next.count + next.grain - 1) / next.grain;
    job = next;
    unfinished.store(portions, std::memory_order_relaxed);
    for (std::uint64_t worker = 0; worker < size; ++worker) {
      allotments[static_cast<std::size_t>(worker)].fill(portions * worker / size, portions * (worker + 1) / size);
    }
    jobs.store(jobs.load(std::memory_order_relaxed) + 1, std::memory_order_release);
    help(0);
    for (std::uint32_t spins = 0; unfinished.load(std::memory_order_acquire) != 0;) {
      spin(spins);
    }
    if (failure) {
      std::rethrow_exception(std::exchange(failure, nullptr));
    }
  }

  std::array<Allotment, max_threads> allotments;
  alignas(cache_line) std::atomic<std::uint32_t> jobs{0};
  Team::Job job;
  alignas(cache_line) std::atomic<std::size_t> unfinished{0};
  alignas(cache_line) std::uint32_t size;
  std::atomic<bool> taken{false};
  std::atomic<bool> stepping{false};
  std::atomic<bool> stopping{false};
  std::exception_ptr failure;
  std::mutex mutex;
  std::condition_variable roused;
  std::vector<std::thread> threads;
};

ThreadPool::ThreadPool(std::uint32_t threads) : parts_(std::make_unique<Parts>(threads)) {
  if (threads == 0 || threads > max_threads) {
    throw InputError("a thread pool takes from 1 to " + std::to_string(max_threads) + " threads");
  }
  parts_->threads.reserve(threads - 1);
  for (std::uint32_t worker = 1; worker < threads; ++worker) {
    parts_->threads.emplace_back([parts = parts_.get(), worker] { parts->serve(worker); });
  }
}

ThreadPool::~ThreadPool() = default;

Team::Team(ThreadPool* pool) {
  if (pool != nullptr && pool->parts_->size > 1 && !pool->parts_->taken.exchange(true)) {
    pool_ = pool->parts_.get();
    size_ = pool_->size;
    pool_->announce(pool_->stepping);
  }
}

Team::~Team() {
  if (pool_ != nullptr) {
    pool_->stepping = false;
    pool_->taken = false;
  }
}

void Team::run(const Job& job) {
  if (would_share(job.count, job.grain)) {
    pool_->lead(job);
  } else {
    job.call(job.work, {0, job.count, 0});
  }
}

}  // namespace pawl
