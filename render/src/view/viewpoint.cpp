#include "view/viewpoint.hpp"

#include <algorithm>
#include <cmath>
#include <glm/ext/quaternion_common.hpp>

namespace pawl::render {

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

}  // namespace pawl::render
