#pragma once

#include <deque>
#include <functional>
#include <optional>

#include "match/prediction/corrections.hpp"
#include "match/prediction/depth.hpp"
#include "match/prediction/effect_ledger.hpp"
#include "match/prediction/guesser.hpp"
#include "match/prediction/view_clock.hpp"
#include "pawl/net/match.hpp"

namespace pawl::net {

/// What one peer sees of one scene: confirmed frames, and after them frames of a disposable copy that runs on guesses.
/// Nothing here reaches the confirmed state, and nothing is simulated unless `view` or `predicted` is being called.
///
/// Input delay needs no help from the protocol. Inputs always leave when the host needs them; delaying them only means
/// showing an earlier tick, which takes less prediction.
class Prediction {
 public:
  /// `stopwatch` is read around predicted steps, to learn their cost.
  explicit Prediction(std::function<Time()> stopwatch, const Execution& execution = {});

  /// A seat of this peer has given its intent for the step from state `tick`.
  void intend(TickNumber tick, Seat seat, const Intent& intent);
  /// After every confirmed step.
  void confirm(const Tick& tick, const Simulation& confirmed);
  /// The confirmed state was replaced by another of the same scene, earlier or later. A new scene takes a new object.
  void replace(const Simulation& confirmed);
  /// No more ticks will come: the view settles on the confirmed state, and effects beyond it are cancelled.
  void finish();

  /// Valid until the next call of `view`.
  Match::View view(Time now, const Simulation& confirmed);
  /// As far ahead as the inputs reach and the budget allows. Valid until the next call of any kind.
  const Simulation& predicted(Time now, const Simulation& confirmed);

  /// In ticks, as of the last view: a wrong guess empties `guesses_` until the next.
  [[nodiscard]] std::uint32_t input_delay() const { return input_delay_; }
  [[nodiscard]] std::uint32_t rollback_depth() const { return rollback_depth_; }

 private:
  void watch(Time now, const Simulation& confirmed);
  void discard_guesses();
  void predict(Time now, const Simulation& confirmed, TickNumber until);
  void keep_frame(const Simulation& simulation, bool stepped);
  void drop_first_frame();
  [[nodiscard]] TickNumber reach() const;
  [[nodiscard]] Match::View frames_at(Duration match_time) const;
  void report_effects(TickNumber shown);

  std::function<Time()> stopwatch_;
  Execution execution_;
  TickRate rate_;
  TickNumber confirmed_tick_ = 0;
  TickNumber viewed_at_tick_ = 0;
  bool finished_ = false;

  Guesser guesser_;
  Depth depth_;
  ViewClock clock_;
  Corrections corrections_;
  EffectLedger ledger_;

  /// Of consecutive states: confirmed ones, then one for each guess. Empty while nobody watches.
  std::deque<Frame> frames_;
  /// Frames whose buffers are used again.
  std::vector<Frame> spare_;
  /// The ticks that lead from the confirmed state to `ahead_`, which means nothing while there are none.
  std::deque<Tick> guesses_;
  std::optional<Simulation> ahead_;
  /// Frames that have been shown were made again since the last view.
  bool rolled_back_ = false;

  std::optional<Duration> shown_;
  std::uint32_t input_delay_ = 0;
  std::uint32_t rollback_depth_ = 0;
  Frame previous_;
  Frame current_;
  std::vector<Match::MarkedEffect> reports_;
};

}  // namespace pawl::net
