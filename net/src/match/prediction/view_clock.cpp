#include "match/prediction/view_clock.hpp"

#include <algorithm>

#include "match/prediction/prediction_tuning.hpp"

namespace pawl::net {

Duration ViewClock::Age::observe(Time now, Duration newest) {
  const Duration age = now - newest;
  first_ = first_.value_or(newest);
  if (newest == *first_) {
    return age;  // The wait for the start says nothing about the link.
  }
  if (!sampled_ || now - *sampled_ >= tuning::playout_sample_gap) {
    sampled_ = now;
    bound_.add(age);
  }
  return *bound_.value();
}

Duration ViewClock::advance(Time now, const Horizon& horizon) {
  least_lateness_ = reach_age_.observe(now, horizon.reach);
  const Duration for_depth = confirmed_age_.observe(now, horizon.confirmed) + tuning::playout_safety - horizon.depth;
  lateness_.follow(now, std::max(least_lateness_, for_depth));
  // After running dry, go on from where the picture stopped.
  lateness_.raise_to(now - std::min(horizon.reach, horizon.confirmed + horizon.overdraft));
  return now - *lateness_.value();
}

Duration ViewClock::input_delay() const {
  return std::max(lateness_.value().value_or(least_lateness_) - least_lateness_, Duration(0));
}

}  // namespace pawl::net
