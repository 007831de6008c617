#pragma once

#include "solver/rows.hpp"

namespace pawl {

/// Adds the rates at which a moving ground and conveyor belts open the rows of one prepared lane.
void write_drifts(const ContactSource& source, std::uint32_t contact, Block& block, std::size_t lane);

}  // namespace pawl
