#include "match/desync/kept_states.hpp"

#include <algorithm>
#include <utility>

namespace pawl::net {
namespace {

std::size_t bytes_of_a_copy(const World& world) {
  const auto awake = std::ranges::count_if(world.bodies(), [&](BodyId body) { return world.is_awake(body); });
  return tuning::copy_bytes_besides_bodies + static_cast<std::size_t>(awake) * tuning::copy_bytes_per_awake_body;
}

}  // namespace

void KeptStates::start(const Simulation& first, Hash hash) {
  first_tick_ = first.tick();
  steps_.assign(1, {{}, hash});
  copies_.clear();
  next_count_ = 0;
  keep(first);
}

void KeptStates::add(const Tick& tick, const Simulation& state, Hash hash) {
  steps_.push_back({tick, hash});
  keep(state);
  if (steps_.size() > tuning::most_kept_ticks) {
    forget_before(copies_[1].tick());
  }
  if (copies_.size() > tuning::least_kept_states) {
    thin_out(state);
  }
}

void KeptStates::keep(const Simulation& state) {
  if (spare_) {
    copies_.push_back(*std::exchange(spare_, std::nullopt));
    copies_.back() = state;
  } else {
    copies_.push_back(state);
  }
}

void KeptStates::thin_out(const Simulation& newest) {
  if (newest.tick() >= next_count_) {
    next_count_ = newest.tick() + tuning::recount_ticks;
    allowed_copies_ = std::max(allowed_bytes_ / bytes_of_a_copy(newest.world()), tuning::least_kept_states);
  }
  const auto gap_without = [&](std::size_t place) { return copies_[place + 1].tick() - copies_[place - 1].tick(); };
  while (copies_.size() > allowed_copies_) {
    std::size_t least_missed = 1;
    for (std::size_t place = 2; place + 1 < copies_.size(); ++place) {
      least_missed = gap_without(place) < gap_without(least_missed) ? place : least_missed;
    }
    spare_ = std::move(copies_[least_missed]);
    copies_.erase(copies_.begin() + static_cast<std::ptrdiff_t>(least_missed));
  }
}

void KeptStates::forget_before(TickNumber tick) {
  while (copies_.size() > 1 && copies_[1].tick() <= tick) {
    spare_ = std::move(copies_.front());
    copies_.pop_front();
    for (; first_tick_ < copies_.front().tick(); ++first_tick_) {
      steps_.pop_front();
    }
  }
}

std::optional<Simulation> KeptStates::state_at(TickNumber tick, const Execution& execution) const {
  if (!has(tick)) {
    return std::nullopt;
  }
  Simulation state = *(std::ranges::upper_bound(copies_, tick, {}, &Simulation::tick) - 1);
  if (tick - state.tick() > tuning::longest_resimulation) {
    return std::nullopt;
  }
  while (state.tick() < tick) {
    state.step(step_to(state.tick() + 1).tick, execution);
  }
  return state.hash() == step_to(tick).hash ? std::optional(std::move(state)) : std::nullopt;
}

std::optional<bool> KeptStates::repeats(TickNumber tick, const Execution& execution) const {
  std::optional<Simulation> state = has(tick) && tick > first_tick_ ? state_at(tick - 1, execution) : std::nullopt;
  if (!state) {
    return std::nullopt;
  }
  state->step(step_to(tick).tick, execution);
  return state->hash() == step_to(tick).hash;
}

}  // namespace pawl::net
