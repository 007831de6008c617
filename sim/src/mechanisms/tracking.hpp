// Following a program through time.
#pragma once

#include "mechanisms/failure.hpp"

namespace pawl::mechanisms {

struct Moment {
  /// In seconds.
  Precise time{};
  Posture posture{};

  void fields(Fields& field);
};

/// All that decides a mechanism's future.
struct Progress {
  /// How many have begun.
  StepIndex steps = 0;
  /// The latest first, back to the last jump or rest. Never empty.
  std::vector<Moment> moments{};
  /// Where it was before it last moved, however long ago. Empty after a jump.
  Posture origin{};

  void fields(Fields& field);

  [[nodiscard]] const Posture& posture() const { return moments.front().posture; }
};

/// Before the first step.
Progress start_of(const Program& program);

bool has_appeared(const Program& program, const Progress& progress, const Thing& thing);

/// Moves on to a time, through the steps on the way. After a failure the progress is of no use.
std::optional<Failure> advance(const Program& program, Progress& progress, Precise time, Work& work);

}  // namespace pawl::mechanisms
