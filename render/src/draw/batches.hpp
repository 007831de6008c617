// Culls props, and sorts what remains into draw calls.
#pragma once

#include "draw/draw_list.hpp"

namespace pawl::render {

/// Fills in the instances, what is seen, and what casts shadows.
void add_batches(Props props, const Viewpoint& view, const Cascades& cascades, const Settings& quality, DrawList& list);

}  // namespace pawl::render
