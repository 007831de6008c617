#include "projectiles/sphere_sweep.hpp"

#include "collision/separation.hpp"
#include "projectiles/projectiles_tuning.hpp"

namespace pawl::flight {
namespace {

Nearness to_box(const Vector3& half_size, const Vector3& point) {
  const Vector3 beyond = abs(point) - half_size;
  const Vector3 outside = each_max(beyond, {});
  const int axis = largest_axis(beyond);
  if (outside.x + outside.y + outside.z == outside[axis]) {
    return {.gap = beyond[axis], .normal = along(axis, with_sign_of(1, point[axis]))};
  }
  const Vector3 offset{with_sign_of(outside.x, point.x), with_sign_of(outside.y, point.y),
                       with_sign_of(outside.z, point.z)};
  const Vector3 normal = normalized(offset);
  return {.gap = dot(offset, normal), .normal = normal};
}

Nearness to_segment(Fixed half_length, const Vector3& point) {
  const Vector3 offset{point.x, point.y - std::clamp(point.y, -half_length, half_length), point.z};
  const Vector3 normal = offset == Vector3{} ? Vector3{1, 0, 0} : normalized(offset);
  return {.gap = dot(offset, normal), .normal = normal};
}

Nearness to_core(const Core& core, const Vector3& point) {
  if (core.kind == Core::Kind::box) {
    return to_box(core.half_size, point);
  }
  if (core.kind == Core::Kind::segment) {
    return to_segment(core.half_size.y, point);
  }
  const Separation found = separate_cores(core, {.placement = {.origin = point}}, {});
  return {.gap = found.gap, .normal = found.normal};
}

/// Whether the whole path stays beyond one side of the core's bounding box, which settles most sweeps.
bool passes_by(const Core& core, const Vector3& from, const Vector3& travel, Fixed radius) {
  const Vector3 start = from - core.centre;
  const Vector3 end = start + travel;
  return largest_of(each_max(each_min(start, end), -each_max(start, end)) - core.half_size) > core.radius + radius;
}

}  // namespace

Nearness nearness(const Core& core, const Vector3& centre, Fixed radius) {
  Nearness found = to_core(core, centre);
  found.gap -= core.radius + radius;
  return found;
}

// Each advance goes up to the plane that separates the two, which is Newton's method on their distance.
std::optional<Nearness> sweep_sphere(const Core& core, const Vector3& from, const Vector3& travel, Fixed radius) {
  if (passes_by(core, from, travel, radius)) {
    return std::nullopt;
  }
  Fixed fraction;
  for (int round = 1;; ++round) {
    Nearness now = nearness(core, from + travel * fraction, radius);
    const Fixed speed = -dot(travel, now.normal);
    if (speed <= 0 || now.gap >= speed * (1 - fraction)) {
      return std::nullopt;
    }
    if (now.gap <= tuning::sweep_touch || round == tuning::most_sweep_advances) {
      now.fraction = fraction;
      return now;
    }
    fraction += now.gap / speed;
  }
}

}  // namespace pawl::flight
