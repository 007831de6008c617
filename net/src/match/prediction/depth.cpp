#include "match/prediction/depth.hpp"

#include <algorithm>
#include <vector>

#include "match/prediction/prediction_tuning.hpp"

namespace pawl::net {

void Depth::note_step(Time now, Duration cost) {
  if (costs_.size() == tuning::rollback_cost_samples) {
    costs_.pop_front();
  }
  costs_.push_back(cost);
  measured_ = now;
}

bool Depth::wants_probe(Time now) const { return !measured_ || now - *measured_ >= tuning::rollback_probe_gap; }

Duration Depth::typical_cost() const {
  if (costs_.empty()) {
    return {};
  }
  std::vector<Duration> costs(costs_.begin(), costs_.end());
  const auto middle = costs.begin() + (std::ssize(costs) - 1) / 2;
  std::ranges::nth_element(costs, middle);
  return *middle;
}

void Depth::update(Time now, TickRate rate) {
  const Duration cost = std::max(typical_cost(), Duration(1));
  const auto fitting_in = [&](Duration budget) {
    return std::min(static_cast<TickNumber>(budget / cost), rate.ticks_in(tuning::longest_prediction));
  };
  const TickNumber most = fitting_in(tuning::rollback_budget);
  const TickNumber comfortable = fitting_in(tuning::rollback_budget_to_grow);
  allowed_ = std::min(allowed_.value_or(most), most);
  if (comfortable <= *allowed_) {
    roomy_since_.reset();
  } else if (!roomy_since_) {
    roomy_since_ = now;
  } else if (now - *roomy_since_ >= tuning::rollback_calm) {
    allowed_ = comfortable;
  }
}

}  // namespace pawl::net
