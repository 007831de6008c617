// The loops of `replay` and of `diff --view`.
#include <fmt/core.h>

#include <algorithm>

#include "screens/replay/reel.hpp"
#include "screens/replay/review.hpp"
#include "screens/screen_tuning.hpp"

namespace pawl::app {
namespace {

std::string source_of(const Context& context, const Recording& recording) {
  const RecordingInfo& info = recording.info();
  if (recording.incompatibility(context.game.identity())) {
    return fmt::format(
        "From the motion track alone: this build cannot simulate physics revision {} with the game '{}', rules version "
        "{}.",
        info.physics_revision, info.game.name, info.game.rules_version);
  }
  return info.stripped ? "Simulated again, since the recording has no motion track." : "";
}

Playhead playhead_for(const Recording& first, const Recording* second, TickSpan ticks, const ReviewDef& review) {
  std::vector<Restart> restarts = first.info().restarts;
  if (second != nullptr) {
    restarts.insert(restarts.end(), second->info().restarts.begin(), second->info().restarts.end());
  }
  Playhead playhead(ticks, first.info().tick_rate, std::move(restarts));
  if (review.tick || !review.screenshot.empty()) {
    playhead.pause();
    playhead.go_to(review.tick.value_or(ticks.from));
  }
  return playhead;
}

/// One recording, or two with the findings of their comparison.
class ReplayScreen {
 public:
  ReplayScreen(const Context& context, const Recording& first, const Recording* second, TickSpan ticks,
               const Findings* findings, const ReviewDef& review)
      : context_(context),
        playhead_(playhead_for(first, second, ticks, review)),
        first_(context, first, playhead_.tick()),
        second_(second != nullptr ? std::make_unique<Reel>(context, *second, playhead_.tick()) : nullptr),
        moments_(std::async(std::launch::async, list_moments, first)),
        timeline_(playhead_, source_of(context, first)),
        review_(context, review, findings, &timeline_) {}

  TickNumber run() {
    for (Clock::time_point last = Clock::now(); review_.poll();) {
      const Clock::time_point now = Clock::now();
      const std::chrono::duration<double> passed = now - std::exchange(last, now);
      if (!timeline_.is_dragged() && !review_.in_menu()) {
        playhead_.advance(std::min(passed.count(), tuning::longest_replay_stall_seconds));
      }
      draw(look_up());
    }
    return playhead_.tick();
  }

 private:
  using Clock = std::chrono::steady_clock;

  /// Whether all that is wanted is there.
  bool look_up() {
    target_ = first_.tick() == target_ ? playhead_.tick() : target_;
    if (first_.tick() != target_) {
      wind();
    }
    bool complete = first_.recall_into(review_.viewer()) && first_.tick() == playhead_.tick();
    if (review_.inspects() || compares_worlds()) {
      complete = first_.simulate() && complete;
    }
    if (compares_worlds()) {
      complete = second_->simulate() && complete;
    }
    return take_moments() && complete;
  }

  /// Two reels turn together, so that ghosts are always of the same tick.
  void wind() {
    const bool has_first = first_.fetch(target_);
    if ((!second_ || second_->fetch(target_)) && has_first) {
      first_.turn();
      if (second_) {
        second_->turn();
      }
    }
  }

  [[nodiscard]] bool compares_worlds() const { return second_ && !playhead_.is_running() && !timeline_.is_dragged(); }

  bool take_moments() {
    if (moments_.valid() && moments_.wait_for(Clock::duration::zero()) == std::future_status::ready) {
      try {
        timeline_.set_moments(moments_.get());
      } catch (const Error& error) {
        context_.report.warn(fmt::format("{}; the timeline has no marks", error.what()));
      }
    }
    return !moments_.valid();
  }

  void draw(bool complete) {
    const Fixed fraction =
        first_.tick() == playhead_.tick() ? render::to_fixed(static_cast<float>(playhead_.fraction())) : 1;
    const double slack = playhead_.is_running() ? tuning::stalest_world_seconds * playhead_.tick_rate() : 0;
    const Exhibit first = first_.exhibit(fraction, static_cast<TickNumber>(slack));
    if (!second_) {
      review_.draw(first, nullptr, complete);
      return;
    }
    Exhibit second = second_->exhibit(fraction, 0);
    second.world = compares_worlds() ? second.world : nullptr;
    review_.draw(first, &second, complete);
  }

  const Context& context_;
  Playhead playhead_;
  /// What the reels are being wound to.
  TickNumber target_ = playhead_.tick();
  Reel first_;
  std::unique_ptr<Reel> second_;
  std::future<std::vector<Moment>> moments_;
  Timeline timeline_;
  Review review_;
};

}  // namespace

TickNumber watch(const Context& context, const Recording& recording, TickSpan ticks, const ReviewDef& review) {
  return ReplayScreen(context, recording, nullptr, ticks, nullptr, review).run();
}

void watch_difference(const Context& context, const Recording& first, const Recording& second, TickSpan ticks,
                      const Findings& findings, const ReviewDef& review) {
  ReplayScreen(context, first, &second, ticks, &findings, review).run();
}

void show_difference(const Context& context, const ShownState& first, const ShownState& second,
                     const Findings& findings, const ReviewDef& review) {
  const Exhibit solid{first.frame, first.frame, 1, &first.world};
  const Exhibit ghost{second.frame, second.frame, 1, &second.world};
  for (Review window(context, review, &findings, nullptr); window.poll();) {
    window.draw(solid, &ghost, true);
  }
}

}  // namespace pawl::app
