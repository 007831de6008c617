#pragma once

#include <span>

#include "pawl/replay/moments.hpp"
#include "screens/replay/playhead.hpp"

namespace pawl::app {

/// The bar that scrubs, with a row of marks above it, across the caller's panel. True while it is being dragged.
bool show_time_bar(Playhead& playhead, std::span<const Moment> moments);

}  // namespace pawl::app
