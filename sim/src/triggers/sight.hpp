#pragma once

#include <vector>

#include "pawl/sim/world.hpp"
#include "platforms/checks.hpp"

namespace pawl {

/// What stands on the line between two points. Either may lie on a surface.
inline std::vector<BodyId> bodies_between(const World& world, const Vector3& from, const Vector3& to,
                                          const Filter& filter) {
  std::vector<BodyId> bodies;
  if (checks::in_range(from) && checks::in_range(to) && length(to - from) > 2 * tuning::sight_clearance) {
    const Vector3 spared = normalized(to - from) * tuning::sight_clearance;
    for (const Hit& hit : world.cast_ray_all(from + spared, to - from - spared - spared, filter)) {
      bodies.push_back(hit.body);
    }
  }
  return bodies;
}

}  // namespace pawl
