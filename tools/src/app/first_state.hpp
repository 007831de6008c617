// Where a match starts: a scene, a snapshot file, or a tick of a recording.
#pragma once

#include <optional>
#include <string>

#include "app/context.hpp"
#include "pawl/sim/simulation.hpp"

namespace pawl::app {

/// A recording needs `from`, and nothing else takes it. Prints warnings, and throws InputError.
Simulation open_first_state(const Context& context, const std::string& name, std::optional<TickNumber> from = {});

/// What a snapshot file shows. For another game than this one, that is its world alone.
Frame open_snapshot_frame(const Context& context, const std::string& name);

/// Throws InputError, naming the option, if the match is already past that tick.
void check_not_past(const Simulation& first, std::string_view option, std::optional<TickNumber> tick);

}  // namespace pawl::app
