// A frame's effects, each as its difference from the one before it in that frame.
#pragma once

#include "format/bytes.hpp"
#include "pawl/sim/frame.hpp"

namespace pawl::replay {

void write_effects(ByteWriter& writer, const std::vector<Effect>& effects);
/// Leaves out the kinds of later builds. Throws Malformed.
std::vector<Effect> read_effects(ByteReader& reader);

}  // namespace pawl::replay
