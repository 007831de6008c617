// The stored hashes give the tick. Then each source of detail is tried in turn, the most exact first.
#include "pawl/replay/compare.hpp"

#include <algorithm>
#include <array>

#include "comparing/input_difference.hpp"
#include "comparing/match_log.hpp"
#include "comparing/motion_difference.hpp"
#include "pawl/replay/playback.hpp"
#include "reading/describe.hpp"
#include "sim/src/match/body_differences.hpp"

namespace pawl::replay {
namespace {

using Source = Divergence::Source;

/// A recording's exact states, as far as this build can have them.
class ExactStates {
 public:
  ExactStates(const Recording& recording, const Game& game, const Execution& execution)
      : recording_(recording), game_(game), execution_(execution) {}

  /// Null if that does not reproduce the recording; `obstacle` then says why.
  const Simulation* simulate(TickNumber tick) {
    try {
      if (!playback_) {
        playback_.emplace(recording_, game_, execution_);
      }
      playback_->seek(tick);
      return &playback_->simulation();
    } catch (const Error& error) {
      obstacle_ = error.what();
      return nullptr;
    }
  }

  /// From a keyframe of that tick, or else by simulating.
  std::optional<Bytes> snapshot(TickNumber tick) {
    if (next_keyframe(tick) == tick) {
      return recording_.keyframe_before(tick).bytes;
    }
    const Simulation* state = simulate(tick);
    return state != nullptr ? std::optional(state->save()) : std::nullopt;
  }

  [[nodiscard]] std::optional<TickNumber> next_keyframe(TickNumber tick) const {
    const std::optional<Chunk> keyframe = RecordingFile::of(recording_).keyframe_after(tick);
    return keyframe ? std::optional(keyframe->ticks.first) : std::nullopt;
  }

  [[nodiscard]] const std::string& obstacle() const { return obstacle_; }

 private:
  const Recording& recording_;
  const Game& game_;
  Execution execution_;
  std::optional<Playback> playback_;
  std::string obstacle_;
};

/// Looks for the first body that differs, from a tick at which the hashes do.
class BodySearch {
 public:
  BodySearch(const Recording& first, const Recording& second, const Game& game, const Execution& execution)
      : first_(first),
        second_(second),
        ticks_(first, second),
        a_(first, game, execution),
        b_(second, game, execution) {}

  Divergence run(TickNumber hash_tick) {
    found_ = {.hash_tick = hash_tick, .tick = hash_tick, .source = Source::hashes, .source_tick = hash_tick};
    found_.difference = {
        {}, "hash", to_string(first_.stored_hash(hash_tick)), to_string(second_.stored_hash(hash_tick))};
    if (const std::optional<TickNumber> rest = simulate()) {
      read_stored(*rest, first_motion_difference(first_, second_, *rest));
    }
    return found_;
  }

 private:
  /// Returns the first tick that it could not reproduce, unless the search is over.
  std::optional<TickNumber> simulate() {
    for (std::optional tick = found_.hash_tick; tick; tick = ticks_.from(*tick + 1)) {
      const Simulation* a = a_.simulate(*tick);
      const Simulation* b = a != nullptr ? b_.simulate(*tick) : nullptr;
      if (b == nullptr) {
        found_.obstacle = (a == nullptr ? a_ : b_).obstacle();
        return tick;
      }
      if (const auto bodies = body_differences(a->world(), b->world()); !bodies.empty()) {
        settle(*tick, Source::simulation, *tick, bodies.front(), bodies.size() - 1);
        break;
      }
      if (found_.source == Source::hashes) {
        note_other_state(Source::simulation, *tick, a->save(), b->save());
      }
    }
    return std::nullopt;
  }

  void read_stored(TickNumber from, const std::optional<MotionDifference>& moved) {
    // The hashes date the difference, until a keyframe shows that the bodies were still alike after that.
    std::optional<TickNumber> dated = from;
    for (auto tick = next_keyframe(from); tick; tick = next_keyframe(*tick + 1)) {
      const std::optional<Bytes> a = a_.snapshot(*tick);
      const std::optional<Bytes> b = a ? b_.snapshot(*tick) : std::nullopt;
      if (!b) {
        continue;
      }
      const bool has_moved = moved && moved->tick <= *tick;
      const std::vector<Difference> bodies = body_differences(World::load(*a), World::load(*b));
      if (!bodies.empty()) {
        // By now the difference may have spread, and the motion tracks know where it started.
        const auto start =
            has_moved ? std::ranges::find(bodies, moved->difference.body, &Difference::body) : bodies.begin();
        if (start == bodies.end()) {
          break;
        }
        return settle(dated.value_or(has_moved ? moved->tick : *tick), Source::keyframe, *tick, *start,
                      bodies.size() - 1);
      }
      if (has_moved) {
        break;
      }
      dated.reset();
      if (found_.source == Source::hashes) {
        note_other_state(Source::keyframe, *tick, *a, *b);
      }
    }
    if (moved) {
      settle(dated.value_or(moved->tick), Source::motion, moved->tick, moved->difference, moved->others);
    }
  }

  /// Of either recording, among the ticks that both have.
  [[nodiscard]] std::optional<TickNumber> next_keyframe(TickNumber from) const {
    while (from <= ticks_.last()) {
      const TickNumber end = ticks_.last() + 1;
      const TickNumber tick = std::min(a_.next_keyframe(from).value_or(end), b_.next_keyframe(from).value_or(end));
      if (ticks_.from(tick) == tick) {
        return tick;
      }
      from = tick + 1;
    }
    return std::nullopt;
  }

  void note_other_state(Source source, TickNumber tick, ByteView a, ByteView b) {
    if (const std::optional<Difference> difference = first_difference(a, b)) {
      settle(found_.hash_tick, source, tick, *difference, 0);
    }
  }

  void settle(TickNumber tick, Source source, TickNumber source_tick, const Difference& difference,
              std::uint64_t others) {
    found_ = {found_.hash_tick, tick, difference, source, source_tick, others, found_.obstacle};
  }

  const Recording& first_;
  const Recording& second_;
  SharedTicks ticks_;
  ExactStates a_;
  ExactStates b_;
  Divergence found_;
};

}  // namespace
}  // namespace pawl::replay

namespace pawl {

Comparison compare(const Recording& first, const Recording& second, const Game& game, const Execution& execution) {
  // This checks every byte, so whatever fails later is a recording that does not reproduce.
  describe(first);
  describe(second);
  const replay::SharedTicks ticks(first, second);
  Comparison comparison{.first_tick = ticks.first(), .last_tick = ticks.last()};
  replay::MatchLog first_log(first);
  replay::MatchLog second_log(second);
  std::optional<Divergence>& divergence = comparison.divergence;
  for (std::optional tick = ticks.first(); tick && !(divergence && *tick > divergence->tick);
       tick = ticks.from(*tick + 1)) {
    const replay::MatchLog::Entry a = first_log.at(*tick);
    const replay::MatchLog::Entry b = second_log.at(*tick);
    if (!comparison.inputs && a.tick && b.tick) {
      comparison.inputs = replay::input_difference(*tick - 1, *a.tick, *b.tick);
    }
    if (!divergence && a.hash != b.hash) {
      divergence = replay::BodySearch(first, second, game, execution).run(*tick);
    }
  }
  return comparison;
}

std::string_view to_string(Divergence::Source source) {
  constexpr std::array<std::string_view, 4> names{"simulation", "keyframe", "motion", "hashes"};
  return names.at(static_cast<std::size_t>(source));
}

}  // namespace pawl
