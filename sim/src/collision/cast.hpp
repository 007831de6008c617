#pragma once

#include <optional>

#include "collision/separation.hpp"

namespace pawl {

struct Cast {
  Fixed fraction{};
  /// On the target, and out of it.
  Vector3 point{};
  Vector3 normal{};
};

/// Where a piece that moves by `travel` first meets another, if it does so by the share `furthest`. A ray is a point.
std::optional<Cast> cast(const Piece& target, Piece moving, const Vector3& travel, Fixed furthest);

}  // namespace pawl
