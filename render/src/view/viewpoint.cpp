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

Viewpoint::Viewpoint(const Camera& camera, PictureSize picture_size, const std::optional<Bounds>& diagram)
    : origin(camera.position),
      axes(to_float(camera.yaw), to_float(camera.pitch)),
      spread(spread_of(picture_size)),
      size(picture_size) {
  if (diagram) {
    origin.z = middle_of(*diagram).z;
    axes = Axes(0, 0);
    diagram_distance = std::max(to_float(camera.position.z - origin.z), near_distance);
  }
}

bool Viewpoint::sees(glm::vec3 offset, float radius) const {
  const glm::vec3 place = axes.measure(offset);
  if (diagram_distance) {
    const glm::vec2 reach = spread * *diagram_distance + radius;
    return std::abs(place.x) <= reach.x && std::abs(place.y) <= reach.y;
  }
  const auto inside = [&](float across, float tangent) {
    return std::abs(across) - tangent * place.z <= radius * std::sqrt(1 + tangent * tangent);
  };
  return place.z > -radius && inside(place.x, spread.x) && inside(place.y, spread.y);
}

float Viewpoint::pixels_per_metre(glm::vec3 offset, float radius) const {
  const float distance = diagram_distance.value_or(std::max(length(offset) - radius, near_distance));
  return static_cast<float>(size.height) / (2 * spread.y * distance);
}

glm::vec2 Viewpoint::pixel_of(glm::vec3 offset) const {
  const glm::vec3 place = axes.measure(offset);
  const glm::vec2 share = 0.5F + 0.5F * glm::vec2(place.x, -place.y) / (spread * diagram_distance.value_or(place.z));
  return share * glm::vec2(size.width, size.height);
}

}  // namespace pawl::render
