#include "geometry/solid.hpp"

#include "tuning.hpp"

namespace pawl {
namespace {

using Spread = decltype(Solid::spread);

constexpr std::array<std::size_t, 3> all_axes_in_order{0, 1, 2};

Scaled part(const Vector3& vector, std::size_t axis) { return vector[static_cast<int>(axis)]; }

Spread diagonal(Scaled x, Scaled y, Scaled z) { return {{{x, 0, 0}, {0, y, 0}, {0, 0, z}}}; }

void add_outer(Spread& spread, const Vector3& vector, Scaled weight) {
  for (const std::size_t row : all_axes_in_order) {
    for (const std::size_t column : all_axes_in_order) {
      spread[row][column] = spread[row][column] + part(vector, row) * part(vector, column) * weight;
    }
  }
}

/// The same spread, measured along other axes.
Spread along_axes(const Spread& spread, const Axes& axes) {
  Spread turned{};
  for (const std::size_t row : all_axes_in_order) {
    for (const std::size_t inner : all_axes_in_order) {
      const Vector3& axis = axes[static_cast<int>(row)];
      const Scaled mapped = spread[inner][0] * axis.x + spread[inner][1] * axis.y + spread[inner][2] * axis.z;
      for (const std::size_t column : all_axes_in_order) {
        turned[row][column] = turned[row][column] + mapped * part(axes[static_cast<int>(column)], inner);
      }
    }
  }
  return turned;
}

Solid box_solid(const Vector3& half_size) {
  const Scaled x = half_size.x;
  const Scaled y = half_size.y;
  const Scaled z = half_size.z;
  return {.volume = x * y * z * 8, .spread = diagonal(x * x / 3, y * y / 3, z * z / 3)};
}

// A cylinder and two half spheres, each of whose centroids lies 3/8 of a radius beyond the cylinder's end.
Solid capsule_solid(Scaled radius, Scaled reach) {
  const Scaled square = radius * radius;
  const Scaled barrel = square * reach * pi * 2;
  const Scaled caps = square * radius * pi * 4 / 3;
  const Scaled volume = barrel + caps;
  const Scaled across = (barrel * (square / 4) + caps * (square / 5)) / volume;
  const Scaled along_axis =
      (barrel * reach * reach / 3 + caps * (square / 5 + reach * reach + reach * radius * 3 / 4)) / volume;
  return {.volume = volume, .spread = diagonal(across, along_axis, across)};
}

// Integrals over discs whose radius goes from a at the bottom to b at the top.
Solid frustum_solid(Scaled a, Scaled b, Scaled height) {
  const Scaled sum = a * a + a * b + b * b;
  const Scaled rise = (b * b - a * a) / (sum * 4);
  const Scaled across = (a * a * sum + b * b * b * (a + b)) * 3 / (sum * 20);
  const Scaled about_middle = (a * a * 2 + a * b + b * b * 2) / (sum * 20);
  return {.volume = sum * height * pi / 3,
          .centroid = {0, (rise * height).to_fixed(), 0},
          .spread = diagonal(across, (about_middle - rise * rise) * height * height, across)};
}

// Tetrahedra from the first vertex, none of which has a negative volume to cancel another's.
Solid polytope_solid(const Polytope& polytope) {
  std::vector<Solid> tetrahedra;
  const Vector3& apex = polytope.vertices[0];
  for (const Triangle& triangle : polytope.triangles) {
    const std::array corners{Vector3{}, polytope.vertices[triangle[0]] - apex, polytope.vertices[triangle[1]] - apex,
                             polytope.vertices[triangle[2]] - apex};
    const Vector3 normal = normal_of(corners[1], corners[2], corners[3]);
    const Vector3 side = corners[2] - corners[1];
    const Fixed breadth = dot(corners[3] - corners[1], cross(normal, normalized(side)));
    const Vector3 middle = (corners[1] + corners[2] + corners[3]) / 4;
    Solid& solid =
        tetrahedra.emplace_back(Solid{Scaled(length(side)) * breadth * dot(normal, corners[1]) / 6, apex + middle});
    for (const Vector3& corner : corners) {
      add_outer(solid.spread, corner - middle, Scaled(1) / 20);
    }
  }
  return combined(tetrahedra);
}

Scaled size_of(Scaled value) { return value < 0 ? -value : value; }

}  // namespace

Solid solid_of(const Core& core) {
  if (core.kind == Core::Kind::segment) {
    return capsule_solid(core.radius, core.half_size.y);
  }
  if (core.kind == Core::Kind::frustum) {
    return frustum_solid(core.bottom_radius, core.top_radius, 2 * core.half_size.y);
  }
  return core.kind == Core::Kind::box ? box_solid(core.half_size) : polytope_solid(*core.polytope);
}

Solid placed(const Solid& solid, const Placement& placement) {
  return {solid.volume, placement.to_world(solid.centroid), along_axes(solid.spread, transposed(placement.axes))};
}

Solid combined(std::span<const Solid> solids) {
  if (solids.size() <= 1) {
    return solids.empty() ? Solid{} : solids[0];
  }
  Solid whole{.centroid = solids[0].centroid};
  for (const Solid& solid : solids) {
    whole.volume = whole.volume + solid.volume;
  }
  for (const Solid& solid : solids) {
    const ScaledVector3 shift = (solid.volume / whole.volume) * (solid.centroid - solids[0].centroid);
    whole.centroid += {shift.x.to_fixed(), shift.y.to_fixed(), shift.z.to_fixed()};
  }
  for (const Solid& solid : solids) {
    const Scaled share = solid.volume / whole.volume;
    add_outer(whole.spread, solid.centroid - whole.centroid, share);
    for (const std::size_t row : all_axes_in_order) {
      for (const std::size_t column : all_axes_in_order) {
        whole.spread[row][column] = whole.spread[row][column] + solid.spread[row][column] * share;
      }
    }
  }
  return whole;
}

// Jacobi's method: each turn about one axis clears the product of the other two.
PrincipalAxes principal_axes_of(const Solid& solid) {
  constexpr int most_turns = 24;
  constexpr int negligible = 20'000'000;
  Quaternion rotation;
  Spread spread = solid.spread;
  for (int turn = 0; turn < most_turns; ++turn) {
    const auto axis = static_cast<std::size_t>(turn % 3);
    const std::size_t next = (axis + 1) % 3;
    const std::size_t last = (axis + 2) % 3;
    const Scaled both = spread[next][next] + spread[last][last];
    if (size_of(spread[next][last]) * negligible > both) {
      const Scaled difference = (spread[next][next] - spread[last][last]) / both * 1024;
      const Scaled mixed = spread[next][last] / both * (difference < 0 ? -2048 : 2048);
      const Fixed angle = half(atan2(mixed.to_fixed(), size_of(difference).to_fixed()));
      rotation = normalized(rotation * Quaternion::from_axis_angle(along(turn % 3, 1), angle));
      spread = along_axes(solid.spread, axes_of(rotation));
    }
  }
  // Rounding can hide the thin direction of a long, slanting body, but nothing is thinner than this.
  const auto own = [&](std::size_t axis) {
    return std::max(spread[axis][axis], Scaled(limits::thinnest) * limits::thinnest / 100);
  };
  return {rotation, {own(1) + own(2), own(2) + own(0), own(0) + own(1)}};
}

}  // namespace pawl
