// The options of the commands that show something: `render`, `replay` and `diff --view`.
#pragma once

#include <vector>

#include "app/command_line.hpp"
#include "screens/screens.hpp"

namespace pawl::app {

/// `--camera`, `--look-at` and `--follow`.
std::vector<Option> add_view(Command& command, ViewDef& view);
/// Those, `--tick` and `--screenshot`.
std::vector<Option> add_review(Command& command, ReviewDef& review);
/// Throws InputError if it names a tick outside those.
void check_review(const ReviewDef& review, TickSpan ticks);

}  // namespace pawl::app
