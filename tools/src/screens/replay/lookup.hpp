#pragma once

#include <atomic>
#include <chrono>
#include <functional>
#include <future>
#include <optional>

#include "pawl/sim/basics.hpp"

namespace pawl::app {

/// Works something out for one tick at a time, on another thread. Ticks that are wanted meanwhile are passed over, all
/// but the last.
template <class Result>
class Lookup {
 public:
  /// It may give up once the flag says that another tick is wanted.
  using Work = std::function<Result(TickNumber tick, const std::atomic<bool>& outdated)>;

  explicit Lookup(Work work) : work_(std::move(work)) {}
  Lookup(const Lookup&) = delete;
  Lookup& operator=(const Lookup&) = delete;
  ~Lookup() { outdated_ = true; }

  /// Gives each result once, and throws what the work threw. The result may be for a tick that was wanted earlier.
  std::optional<Result> poll(TickNumber wanted, std::chrono::milliseconds patience = {}) {
    if (!job_.valid() && (asked_ != wanted || outdated_)) {
      asked_ = wanted;
      outdated_ = false;
      job_ = std::async(std::launch::async, std::cref(work_), wanted, std::cref(outdated_));
    }
    outdated_ = outdated_ || asked_ != wanted;
    const bool ready = job_.valid() && job_.wait_for(patience) == std::future_status::ready;
    return ready ? std::optional(job_.get()) : std::nullopt;
  }

  /// Whether `poll` has given the result for that tick.
  [[nodiscard]] bool has_answered(TickNumber tick) const { return !job_.valid() && asked_ == tick && !outdated_; }

 private:
  Work work_;
  std::optional<TickNumber> asked_;
  std::atomic<bool> outdated_ = false;
  /// Last, so that it ends before what it uses.
  std::future<Result> job_;
};

}  // namespace pawl::app
