#include "view/viewpoint.hpp"

#include <algorithm>
#include <cmath>
#include <glm/ext/quaternion_common.hpp>

namespace pawl::render {
namespace {

/// The slab test, in the box's own frame.
float share_before_box(glm::vec3 half_size, glm::vec3 start, glm::vec3 path) {
  float enter = 0;
  float leave = 1;
  for (int axis = 0; axis < 3; ++axis) {
    if (path[axis] == 0) {
      leave = std::abs(start[axis]) > half_size[axis] ? 0 : leave;
      continue;
    }
    const float middle = -start[axis] / path[axis];
    const float half_span = std::abs(half_size[axis] / path[axis]);
    enter = std::max(enter, middle - half_span);
    leave = std::min(leave, middle + half_span);
  }
  return enter > 0 && enter < leave ? enter : 1;
}

}  // namespace

glm::quat to_float(const Quaternion& rotation) {
  return normalize(glm::quat(to_float(rotation.w), to_float(rotation.x), to_float(rotation.y), to_float(rotation.z)));
}

Fixed to_fixed(float value) {
  constexpr double limit = 2e9;
  return Fixed::from_raw(std::llround(std::clamp(static_cast<double>(value), -limit, limit) * 0x1p32));
}

Axes::Axes(float yaw, float pitch)
    : right(std::cos(yaw), 0, -std::sin(yaw)),
      up(std::sin(yaw) * std::sin(pitch), std::cos(pitch), std::cos(yaw) * std::sin(pitch)),
      forward(cross(up, right)) {}

glm::vec2 spread_of(PictureSize size) {
  const glm::vec2 sides(std::max(size.width, 1U), std::max(size.height, 1U));
  return sides * (half_view / std::min(sides.x, sides.y));
}

Viewpoint::Viewpoint(const Camera& camera, PictureSize picture_size)
    : origin(camera.position),
      axes(to_float(camera.yaw), to_float(camera.pitch)),
      spread(spread_of(picture_size)),
      size(picture_size) {}

bool Viewpoint::sees(glm::vec3 offset, float radius) const {
  const glm::vec3 place = axes.measure(offset);
  const auto inside = [&](float across, float tangent) {
    return std::abs(across) - tangent * place.z <= radius * std::sqrt(1 + tangent * tangent);
  };
  return place.z > -radius && inside(place.x, spread.x) && inside(place.y, spread.y);
}

float clear_share(const Frame& frame, const Vector3& start, glm::vec3 path) {
  float share = 1;
  for (const Item& item : frame.items) {
    if (item.scenery) {
      const glm::quat into_item = conjugate(to_float(item.pose.rotation));
      const glm::vec3 local_start = into_item * to_float(start - item.pose.position);
      share = std::min(share, share_before_box(half_size_of(item), local_start, into_item * path));
    }
  }
  return share;
}

}  // namespace pawl::render
