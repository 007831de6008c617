#include "comparing/match_log.hpp"

#include <algorithm>

#include "comparing/drift.hpp"
#include "pawl/replay/compare.hpp"

namespace pawl::replay {

MatchLog::Entry MatchLog::at(TickNumber tick) {
  if (!reached_ || *reached_ + 1 != tick || file_.restarts_at(tick)) {
    const Chunk keyframe = file_.keyframe_before(tick);
    ticks_.start_after(keyframe);
    hashes_.start_after(keyframe);
    reached_ = keyframe.ticks.first;
    if (reached_ == tick) {
      return {.hash = recording_.stored_hash(tick)};
    }
  }
  Entry entry;
  for (; *reached_ < tick; ++*reached_) {
    entry = {hashes_.next(), ticks_.next()};
  }
  return entry;
}

SharedTicks::SharedTicks(const Recording& first, const Recording& second)
    : a_(RecordingFile::of(first)),
      b_(RecordingFile::of(second)),
      first_(std::max(a_.info().first_tick, b_.info().first_tick)),
      last_(std::min(a_.info().last_tick, b_.info().last_tick)) {
  const auto range_of = [](const RecordingFile& file) {
    return file.name() + " has ticks " + std::to_string(file.info().first_tick) + " to " +
           std::to_string(file.info().last_tick);
  };
  const std::optional<TickNumber> start = from(first_);
  if (!start) {
    throw InputError("the recordings have no tick in common: " + range_of(a_) + ", and " + range_of(b_));
  }
  first_ = *start;
}

std::optional<TickNumber> SharedTicks::from(TickNumber tick) const {
  for (tick = std::max(tick, first_); tick <= last_;) {
    const TickNumber later = b_.skip_gap(a_.skip_gap(tick));
    if (later == tick) {
      return tick;
    }
    tick = later;
  }
  return std::nullopt;
}

}  // namespace pawl::replay

void pawl::simulate_inputs(const Recording& recording, const Game& game, const Execution& execution,
                           const std::function<bool(const Tick*, const Simulation&)>& observe) {
  const RecordingFile& file = RecordingFile::of(recording);
  if (file.info().game.name != game.identity().name) {
    throw InputError(file.name() + ": it is of the game " + replay::in_quotes(file.info().game.name) +
                     ", and this is " + replay::in_quotes(game.identity().name));
  }
  replay::MatchLog log(recording);
  std::optional<Simulation> state;
  for (TickNumber number = file.info().first_tick; number <= file.info().last_tick;
       number = file.skip_gap(number + 1)) {
    const std::optional<Tick> tick = log.at(number).tick;
    if (tick) {
      state->step(*tick, execution);
    } else {
      state = Simulation::load(recording.keyframe_before(number).bytes, game);
    }
    if (!observe(tick ? &*tick : nullptr, *state)) {
      return;
    }
  }
  file.require_no_damage();
}
