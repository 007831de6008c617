#pragma once

#include "pawl/replay/recording.hpp"

namespace pawl::app {

struct Highlight {
  Frame frame;
  /// The same with only one player and what is near: what a camera should take in.
  Frame subject;
};

/// The moment of a recording at which most is falling around one player.
Highlight find_highlight(const Recording& recording);

}  // namespace pawl::app
