#pragma once

#include "collision/separation.hpp"

namespace pawl {

/// `separate_cores` for any two cores, from their support functions alone.
Separation search_separation(const Core& first, const Piece& second, const SearchLimits& limits);

}  // namespace pawl
