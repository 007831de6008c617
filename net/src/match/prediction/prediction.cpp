#include "match/prediction/prediction.hpp"

#include <algorithm>
#include <utility>

#include "match/prediction/prediction_tuning.hpp"

namespace pawl::net {
namespace {

TickRate rate_of(const Simulation& simulation) { return {simulation.world().definition().tick_rate}; }

/// A burst of loss may take the prediction this deep for a moment, which is better than a picture that stops.
TickNumber overdraft_of(TickNumber depth) { return depth + depth / 2; }

}  // namespace

Prediction::Prediction(std::function<Time()> stopwatch, const Execution& execution)
    : stopwatch_(std::move(stopwatch)), execution_(execution) {}

void Prediction::intend(TickNumber tick, Seat seat, const Intent& intent) {
  if (tick > guesser_.reach() + rate_.ticks_in(tuning::input_break)) {
    clock_ = {};
  }
  guesser_.intend(tick, seat, intent);
  if (tick < confirmed_tick_ + guesses_.size()) {
    discard_guesses();
  }
}

void Prediction::confirm(const Tick& tick, const Simulation& confirmed) {
  rate_ = rate_of(confirmed);
  confirmed_tick_ = confirmed.tick();
  guesser_.confirm(confirmed_tick_ - 1, tick, rate_);
  if (frames_.empty()) {
    return;
  }
  if (!guesses_.empty() && guesses_.front() == tick) {
    guesses_.pop_front();
  } else {
    const bool guessed = !guesses_.empty();
    discard_guesses();
    keep_frame(confirmed, !tick.paused);
    if (guessed) {
      corrections_.note_teleports(frames_.back());
    }
  }
  ledger_.confirm(confirmed_tick_, frames_[frames_.size() - guesses_.size() - 1].effects);
  if (frames_.size() - guesses_.size() > rate_.ticks_in(tuning::playout_backlog) + 1) {
    drop_first_frame();
  }
  if (confirmed_tick_ > viewed_at_tick_ + rate_.ticks_in(tuning::unwatched_after)) {
    frames_.clear();
    corrections_ = {};
    replace(confirmed);
  }
}

void Prediction::replace(const Simulation& confirmed) {
  confirmed_tick_ = confirmed.tick();
  guesser_.skip_to(confirmed_tick_);
  viewed_at_tick_ = confirmed_tick_;
  guesses_.clear();
  clock_ = {};
  rolled_back_ = true;
  if (!frames_.empty()) {
    frames_.clear();
    keep_frame(confirmed, false);
  }
}

void Prediction::finish() {
  finished_ = true;
  discard_guesses();
}

void Prediction::discard_guesses() {
  for (; !guesses_.empty(); guesses_.pop_back()) {
    corrections_.note_teleports(frames_.back());
    spare_.push_back(std::move(frames_.back()));
    frames_.pop_back();
    rolled_back_ = true;
  }
}

void Prediction::keep_frame(const Simulation& simulation, bool stepped) {
  Frame& frame = frames_.emplace_back();
  if (!spare_.empty()) {
    frame = std::move(spare_.back());
    spare_.pop_back();
  }
  simulation.present(frame);
  if (!stepped) {
    frame.effects.clear();  // They are those of an earlier step, such as the last before a pause.
  }
}

void Prediction::drop_first_frame() {
  spare_.push_back(std::move(frames_.front()));
  frames_.pop_front();
}

TickNumber Prediction::reach() const {
  return finished_ ? confirmed_tick_ : std::max(confirmed_tick_, guesser_.reach());
}

void Prediction::watch(Time now, const Simulation& confirmed) {
  rate_ = rate_of(confirmed);
  confirmed_tick_ = confirmed.tick();
  viewed_at_tick_ = confirmed_tick_;
  if (frames_.empty()) {
    spare_.clear();
    keep_frame(confirmed, false);
  }
  depth_.update(now, rate_);
  if (depth_.allowed() == 0 && depth_.wants_probe(now) && guesses_.empty() && reach() > confirmed_tick_) {
    predict(now, confirmed, confirmed_tick_ + 1);
  }
}

void Prediction::predict(Time now, const Simulation& confirmed, TickNumber until) {
  while (confirmed_tick_ + guesses_.size() < until) {
    const Time start = stopwatch_();
    if (guesses_.empty()) {
      ahead_ = confirmed;
    }
    const Tick& guess = guesses_.emplace_back(guesser_.guess(confirmed, guesses_));
    ahead_->step(guess, execution_);
    keep_frame(*ahead_, !guess.paused);
    depth_.note_step(now, stopwatch_() - start);
    if (rolled_back_) {
      corrections_.note_teleports(frames_.back());
    }
  }
  rollback_depth_ = static_cast<std::uint32_t>(guesses_.size());
}

const Simulation& Prediction::predicted(Time now, const Simulation& confirmed) {
  watch(now, confirmed);
  predict(now, confirmed, std::min(reach(), confirmed_tick_ + depth_.allowed()));
  return guesses_.empty() ? confirmed : *ahead_;  // NOLINT(bugprone-return-const-ref-from-parameter)
}

Match::View Prediction::frames_at(Duration match_time) const {
  const TickNumber tick = std::clamp(rate_.ticks_in(match_time), frames_.front().tick, frames_.back().tick);
  const auto index = static_cast<std::size_t>(tick - frames_.front().tick);
  if (index == 0) {
    return {&frames_.front(), &frames_.front(), 1};
  }
  const Duration start = rate_.duration_of(tick - 1);
  const Fixed fraction = Fixed((match_time - start).count()) / (rate_.duration_of(tick) - start).count();
  return {&frames_[index - 1], &frames_[index], std::min(fraction, Fixed(1))};
}

Match::View Prediction::view(Time now, const Simulation& confirmed) {
  watch(now, confirmed);
  const TickNumber depth = guesser_.playing() ? depth_.allowed() : 0;
  const Duration wanted = clock_.advance(now, {.confirmed = rate_.duration_of(confirmed_tick_),
                                               .reach = rate_.duration_of(reach()),
                                               .depth = rate_.duration_of(depth),
                                               .overdraft = rate_.duration_of(overdraft_of(depth))});
  // The picture waits rather than go back, unless what it showed is out of reach.
  const TickNumber deepest = confirmed_tick_ + overdraft_of(rate_.ticks_in(tuning::longest_prediction));
  const Duration shown = std::clamp(std::max(wanted, shown_.value_or(wanted)), rate_.duration_of(frames_.front().tick),
                                    rate_.duration_of(std::min(reach(), deepest)));
  predict(now, confirmed, rate_.ticks_in(shown));
  if (std::exchange(rolled_back_, false) && shown_) {
    corrections_.absorb(frames_at(*shown_));
  }
  shown_ = shown;
  const Duration delay = guesser_.playing() ? clock_.input_delay() : Duration(0);
  input_delay_ = static_cast<std::uint32_t>(rate_.ticks_in(2 * delay) / 2);

  const Match::View frames = frames_at(shown);
  std::vector<Effect> played_before = std::move(previous_.effects);
  std::vector<Effect> played = std::move(current_.effects);
  if (current_.tick != frames.current->tick) {
    played_before = std::exchange(played, {});
    played_before.resize(current_.tick == frames.previous->tick ? played_before.size() : 0);
  }
  previous_ = *frames.previous;
  current_ = *frames.current;
  corrections_.apply(now, previous_, current_, frames.fraction);
  previous_.effects = std::move(played_before);
  current_.effects = std::move(played);
  report_effects(current_.tick);
  while (frames_.front().tick < std::min(previous_.tick, confirmed_tick_)) {
    drop_first_frame();
  }
  return {&previous_, &current_, frames.fraction, reports_};
}

/// The current frame also gets the fresh ones, so that a viewer that knows only frames shows each effect once.
void Prediction::report_effects(TickNumber shown) {
  std::vector<TimedEffect> predicted;
  for (std::size_t index = frames_.size() - guesses_.size(); index < frames_.size(); ++index) {
    for (const Effect& effect : frames_[index].effects) {
      predicted.push_back({frames_[index].tick, effect});
    }
  }
  const TickNumber drift = std::max(rate_.ticks_in(tuning::effect_drift), tuning::least_effect_drift_ticks);
  reports_.clear();
  ledger_.settle({.shown = shown, .confirmed = confirmed_tick_, .drift = drift, .last = finished_}, predicted,
                 reports_);
  for (const Match::MarkedEffect& report : reports_) {
    if (report.fresh) {
      current_.effects.push_back(report.effect);
    }
  }
}

}  // namespace pawl::net
