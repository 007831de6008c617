// The keys of an action, which [[event]] and [[trigger]] share.
#pragma once

#include "scene/tables/tables.hpp"

namespace pawl::scene {

/// Reads `action`, the keys of that kind, and the time in seconds under `time_key`, which becomes its tick.
/// It finishes the table.
Action read_action(Table& table, const Scene& scene, const char* time_key);

}  // namespace pawl::scene
