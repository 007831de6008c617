// Each kind of shape: its core, its mass properties and its checks.
#include "geometry/core.hpp"
#include "geometry/describe.hpp"
#include "pawl/sim/body.hpp"
#include "tuning.hpp"

namespace pawl {
namespace {

/// Decimals that meet a limit exactly may round to either side of it.
constexpr Fixed rounding = Fixed::from_raw(4);

void check_length(const char* key, Fixed value, Fixed least, Fixed most) {
  if (value + rounding < least || value - rounding > most) {
    throw DefinitionError(key, "must be from " + brief(least) + " to " + brief(most) + " m, not " + brief(value));
  }
}

Core core(const Box& box) { return {.kind = Core::Kind::box, .half_size = half(box.size)}; }

Solid solid(const Box& box) {
  const Scaled x = box.size.x;
  const Scaled y = box.size.y;
  const Scaled z = box.size.z;
  return {x * y * z, {(y * y + z * z) / 12, (z * z + x * x) / 12, (x * x + y * y) / 12}};
}

void check(const Box& box, Fixed largest) {
  check_length("size", smallest_of(box.size), limits::thinnest, largest);
  check_length("size", largest_of(box.size), limits::smallest_body, largest);
}

Core core(const Sphere& sphere) { return {.radius = sphere.radius}; }

Solid solid(const Sphere& sphere) {
  const Scaled radius = sphere.radius;
  const Scaled square = radius * radius * 2 / 5;
  return {radius * radius * radius * pi * 4 / 3, {square, square, square}};
}

void check(const Sphere& sphere, Fixed largest) {
  check_length("radius", sphere.radius, half(limits::smallest_body), half(largest));
}

Core core(const Capsule& capsule) {
  return {.half_size = {0, std::max<Fixed>(half(capsule.height) - capsule.radius, 0), 0}, .radius = capsule.radius};
}

// A cylinder and two half spheres, each of whose centroids lies 3/8 of a radius beyond the cylinder's end.
Solid solid(const Capsule& capsule) {
  const Scaled radius = capsule.radius;
  const Scaled reach = core(capsule).half_size.y;
  const Scaled square = radius * radius;
  const Scaled barrel = square * reach * pi * 2;
  const Solid caps = solid(Sphere{capsule.radius});
  const Scaled volume = barrel + caps.volume;
  const Scaled along_axis = (barrel * square / 2 + caps.volume * caps.squared_gyration.y) / volume;
  const Scaled across = (barrel * (square / 4 + reach * reach / 3) +
                         caps.volume * (caps.squared_gyration.x + reach * reach + reach * radius * 3 / 4)) /
                        volume;
  return {volume, {across, along_axis, across}};
}

void check(const Capsule& capsule, Fixed largest) {
  check_length("radius", capsule.radius, half(limits::thinnest), half(largest));
  check_length("height", capsule.height, limits::smallest_body, largest);
  if (capsule.height + rounding < 2 * capsule.radius) {
    throw DefinitionError("height", "is measured tip to tip, so it must be at least twice the radius: " +
                                        brief(2 * capsule.radius) + " m, not " + brief(capsule.height));
  }
}

}  // namespace

Core core_of(const Shape& shape) {
  return std::visit([](const auto& kind) { return core(kind); }, shape);
}

Solid solid_of(const Shape& shape) {
  return std::visit([](const auto& kind) { return solid(kind); }, shape);
}

void check_shape(const Shape& shape, Fixed largest) {
  std::visit([largest](const auto& kind) { check(kind, largest); }, shape);
}

Vector3 size_of(const Shape& shape) {
  const Core core = core_of(shape);
  return (core.half_size + splat(core.radius)) * 2;
}

Bounds bounds_of(const Core& core, const Vector3& origin, const Axes& axes) {
  const Vector3 extent = Axes{abs(axes.x), abs(axes.y), abs(axes.z)}.to_world(core.half_size) + splat(core.radius);
  return {origin - extent, origin + extent};
}

}  // namespace pawl
