#pragma once

#include <algorithm>

#include "triggers/sight.hpp"
#include "world/access.hpp"

namespace pawl {

/// Whether light gets from one point to the other. It passes through glass, and through the body `spared`.
inline bool light_passes(const World& world, const Vector3& from, const Vector3& to, const Filter& filter,
                         BodyId spared = {}) {
  return std::ranges::all_of(bodies_between(world, from, to, filter), [&](BodyId body) {
    return body == spared || state_of(world).properties_of(body.index).traits.material == Material::glass;
  });
}

}  // namespace pawl
