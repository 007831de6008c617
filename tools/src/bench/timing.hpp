// Clocks, and the time that steps and their phases take. All times are milliseconds.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "pawl/sim/execution.hpp"

namespace pawl::bench {

enum class Clock : std::uint8_t {
  processor,  ///< Stands still while other programs run, but counts every thread, and takes half a microsecond to read.
  wall,
};

double now(Clock clock);
/// The wall clock if there are threads.
Clock clock_for(const Execution& execution);

/// The times of one kind of work, done again and again. The figures need at least one.
class Samples {
 public:
  explicit Samples(Clock clock) : clock_(clock) {}

  template <class Work>
  void time(Work work) {
    const double start = now(clock_);
    work();
    add(now(clock_) - start);
  }
  void add(double time) { times_.push_back(time); }

  [[nodiscard]] double mean() const;
  [[nodiscard]] double median() const;
  [[nodiscard]] double worst() const;
  [[nodiscard]] double last() const { return times_.back(); }
  [[nodiscard]] std::size_t size() const { return times_.size(); }

 private:
  Clock clock_;
  std::vector<double> times_;
};

struct Phase {
  std::string_view name{};
  double ms_per_step = 0;
};

/// Times steps, and the phases that they report.
class StepTimer final : private Profiler {
 public:
  StepTimer(const Execution& execution, Clock clock);
  explicit StepTimer(const Execution& execution) : StepTimer(execution, clock_for(execution)) {}

  /// Steps a world, or a simulation with its tick.
  template <class Stepped, class... Input>
  void step(Stepped& stepped, const Input&... input) {
    begin();
    stepped.step(input..., execution_);
    end();
  }

  [[nodiscard]] const Samples& steps() const { return steps_; }
  /// In the order first seen, and adding up to the mean step. What comes before any named phase is "start".
  [[nodiscard]] std::vector<Phase> phases() const;

 private:
  void begin();
  void enter(std::string_view phase) override;
  void end();
  void charge_phase();

  Execution execution_;
  Clock clock_;
  Samples steps_;
  /// Summed over the steps.
  std::vector<Phase> totals_{{"start"}};
  std::size_t phase_ = 0;
  double step_start_ = 0;
  double phase_start_ = 0;
};

}  // namespace pawl::bench
