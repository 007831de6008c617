// How `diff`, `test` and `run` put what they find, for people and as JSON.
#pragma once

#include <string>
#include <vector>

#include "pawl/replay/compare.hpp"
#include "pawl/sim/sync_test.hpp"
#include "text/report.hpp"

namespace pawl::app {

/// "tick 31, in body 'b7'", or only the tick.
std::string place_of(const Divergence& divergence);
/// The values, and where they come from.
std::vector<std::string> details_of(const Divergence& divergence);
std::string sentence_of(const InputDifference& inputs);

JsonEvent& add_keys(JsonEvent& event, const Divergence& divergence);
JsonEvent& add_keys(JsonEvent& event, const SyncFault& fault);

void print_fault(const Report& report, const SyncFault& fault);

}  // namespace pawl::app
