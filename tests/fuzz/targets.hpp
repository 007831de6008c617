// What libFuzzer drives. docs/fuzzing.md is the manual.
#pragma once

#include <string_view>
#include <vector>

#include "pawl/sim/basics.hpp"
#include "pawl/sim/random.hpp"

namespace pawl::fuzz {

/// Changes a few bytes, knowing nothing of their format.
using Scramble = void (*)(Bytes& bytes, Random& random);

struct Target {
  std::string_view name;
  /// Returns whether the input was accepted. A refusal is no find; an exception, like a crash, is one.
  bool (*run)(ByteView input);
  /// Sound inputs to start from.
  std::vector<Bytes> (*seeds)();
  /// Keeps the framing and the checksums right, so that the change reaches what lies behind them.
  void (*mutate)(Bytes& input, Random& random, Scramble scramble);
  /// Whether a refused input is worth changing further.
  bool keeps_refused = true;
};

extern const Target messages_target;
extern const Target snapshot_target;
extern const Target recording_target;
extern const Target scene_target;
extern const Target mechanism_target;

inline const Target* find_target(std::string_view name) {
  for (const Target* target :
       {&messages_target, &snapshot_target, &recording_target, &scene_target, &mechanism_target}) {
    if (target->name == name) {
      return target;
    }
  }
  return nullptr;
}

}  // namespace pawl::fuzz
