#include "bench/timing.hpp"

#include <algorithm>
#include <ctime>
#include <numeric>

namespace pawl::bench {

double now(Clock clock) {
  timespec time{};
  clock_gettime(clock == Clock::processor ? CLOCK_PROCESS_CPUTIME_ID : CLOCK_MONOTONIC, &time);
  return static_cast<double>(time.tv_sec) * 1e3 + static_cast<double>(time.tv_nsec) / 1e6;
}

Clock clock_for(const Execution& execution) { return execution.threads == nullptr ? Clock::processor : Clock::wall; }

double Samples::mean() const { return std::reduce(times_.begin(), times_.end()) / static_cast<double>(size()); }

double Samples::median() const {
  std::vector<double> sorted = times_;
  std::ranges::sort(sorted);
  return sorted[size() / 2];
}

double Samples::worst() const { return std::ranges::max(times_); }

StepTimer::StepTimer(const Execution& execution, Clock clock) : execution_(execution), clock_(clock), steps_(clock) {
  execution_.profiler = this;
}

std::vector<Phase> StepTimer::phases() const {
  std::vector<Phase> means = totals_;
  for (Phase& phase : means) {
    phase.ms_per_step /= static_cast<double>(steps_.size());
  }
  return means;
}

void StepTimer::begin() {
  phase_ = 0;
  step_start_ = phase_start_ = now(clock_);
}

void StepTimer::enter(std::string_view phase) {
  charge_phase();
  phase_ = static_cast<std::size_t>(std::ranges::find(totals_, phase, &Phase::name) - totals_.begin());
  if (phase_ == totals_.size()) {
    totals_.push_back({phase});
  }
}

void StepTimer::end() {
  charge_phase();
  steps_.add(phase_start_ - step_start_);
}

void StepTimer::charge_phase() {
  const double time = now(clock_);
  totals_[phase_].ms_per_step += time - phase_start_;
  phase_start_ = time;
}

}  // namespace pawl::bench
