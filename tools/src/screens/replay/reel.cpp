#include "screens/replay/reel.hpp"

#include <algorithm>

#include "screens/screen_tuning.hpp"

namespace pawl::app {
namespace {

void keep_effects(const Frame& frame, std::vector<Frame>& kept) {
  if (!frame.effects.empty()) {
    kept.push_back({.tick = frame.tick, .effects = frame.effects});
  }
}

}  // namespace

Reel::Reel(const Context& context, const Recording& recording, TickNumber first)
    : context_(context),
      recording_(recording),
      incompatibility_(recording.incompatibility(context.game.identity())),
      frames_(recording, context.game, context.execution),
      still_(read_still(first)),
      landing_(tick()) {}

bool Reel::fetch(TickNumber tick) {
  if (!fetched_) {
    fetched_ = stills_.poll(tick, tuning::frame_patience);
  }
  return fetched_.has_value();
}

void Reel::turn() {
  still_ = *std::exchange(fetched_, {});
  landing_ = still_.after_seek ? tick() : landing_;
}

bool Reel::simulate() {
  if (incompatibility_) {
    return true;
  }
  if (std::optional<Simulated> simulated = worlds_.poll(tick(), tuning::frame_patience)) {
    simulated_ = std::move(*simulated);
  }
  return worlds_.has_answered(tick());
}

bool Reel::recall_into(render::Viewer& viewer) {
  if (std::exchange(still_.after_seek, false)) {
    viewer.cut_sound();
  }
  viewer.recall(std::exchange(still_.passed, {}));
  if (const std::optional<std::vector<Frame>> past = pasts_.poll(landing_)) {
    viewer.recall(*past);
  }
  return pasts_.has_answered(landing_);
}

Exhibit Reel::exhibit(Fixed fraction, TickNumber slack) const {
  Exhibit exhibit{still_.previous, still_.current, fraction};
  const bool is_near = std::max(tick(), simulated_.tick) - std::min(tick(), simulated_.tick) <= slack;
  if (incompatibility_) {
    exhibit.excuse = "This build cannot simulate the recording, so it has no masses, contacts, joints or sleep.";
  } else if (simulated_.world && is_near) {
    exhibit.world = &*simulated_.world;
  } else {
    exhibit.excuse = is_near && !simulated_.error.empty() ? std::string_view(simulated_.error) : "Simulating…";
  }
  return exhibit;
}

Reel::Still Reel::read_still(TickNumber tick) {
  const RecordingInfo& info = recording_.info();
  const TickNumber from = frames_.frame().tick;
  Still still{.after_seek = tick <= from || tick - from > TickNumber{tuning::longest_hop_seconds} * info.tick_rate};
  if (still.after_seek) {
    frames_.seek(std::max(tick, info.first_tick + 1) - 1);
  }
  while (frames_.frame().tick + 1 < tick) {
    keep_effects(frames_.frame(), still.passed);
    frames_.step();
  }
  still.previous = frames_.frame();
  if (frames_.frame().tick < tick) {
    frames_.step();
  }
  still.current = frames_.frame();
  return still;
}

Reel::Simulated Reel::read_world(TickNumber tick) try {
  if (!states_) {
    states_.emplace(recording_, context_.game, context_.execution);
  }
  states_->seek(tick);
  return {tick, states_->simulation().world()};
} catch (const Error& error) {
  return {tick, std::nullopt, error.what()};
}

/// Marks stay for a while, so a picture needs the effects of the ticks before it.
std::vector<Frame> Reel::read_past(TickNumber tick, const std::atomic<bool>& outdated) const {
  const RecordingInfo& info = recording_.info();
  std::vector<Frame> past;
  try {
    FramePlayback frames(recording_, context_.game, context_.execution);
    frames.seek(tick - std::min<TickNumber>(tick - info.first_tick, TickNumber{effect_seconds} * info.tick_rate));
    for (; frames.frame().tick < tick && !outdated; frames.step()) {
      keep_effects(frames.frame(), past);
    }
  } catch (const CheckError&) {
    // Damage there is no reason not to show what comes after it.
    past.clear();
  }
  return past;
}

}  // namespace pawl::app
