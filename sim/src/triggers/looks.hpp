// How teleporters and jump pads are drawn.
#pragma once

#include "pawl/sim/frame.hpp"

namespace pawl {

void add_gate_items(Frame& frame, std::uint32_t key, const Vector3& position, Fixed radius);
void add_pad_items(Frame& frame, std::uint32_t key, const Vector3& position, Fixed radius);

}  // namespace pawl
