// Where fixed point ends. Positions become floats only after the camera's has been subtracted.
#pragma once

#include <glm/ext/quaternion_float.hpp>
#include <glm/geometric.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>
#include <optional>

#include "pawl/render/view.hpp"

namespace pawl::render {

/// The tangent of half the field of view across the picture's shorter side, which is 50 degrees.
inline constexpr float half_view = 0.4663F;
/// Nothing nearer than this is drawn, in metres. There is no far limit.
inline constexpr float near_distance = 0.005F;

inline double to_double(Fixed value) { return static_cast<double>(value.raw()) * 0x1p-32; }
inline float to_float(Fixed value) { return static_cast<float>(to_double(value)); }
inline glm::vec3 to_float(const Vector3& vector) {
  return {to_float(vector.x), to_float(vector.y), to_float(vector.z)};
}
inline glm::dvec3 to_double(const Vector3& vector) {
  return {to_double(vector.x), to_double(vector.y), to_double(vector.z)};
}
/// Of unit length, whatever it is given.
glm::quat to_float(const Quaternion& rotation);
Fixed to_fixed(float value);
inline Vector3 to_fixed(glm::vec3 vector) { return {to_fixed(vector.x), to_fixed(vector.y), to_fixed(vector.z)}; }

inline Vector3 middle_of(const Bounds& bounds) { return bounds.min / 2 + bounds.max / 2; }

struct Axes {
  glm::vec3 right;
  glm::vec3 up;
  glm::vec3 forward;

  Axes(float yaw, float pitch);

  /// How far the vector goes along each axis.
  [[nodiscard]] glm::vec3 measure(glm::vec3 vector) const {
    return {dot(vector, right), dot(vector, up), dot(vector, forward)};
  }
};

/// The tangents of half the field of view, across and up.
glm::vec2 spread_of(PictureSize size);

struct Viewpoint {
  Vector3 origin;
  Axes axes;
  glm::vec2 spread;
  PictureSize size;
  /// Only for a diagram, which has the scale of things this far away. The origin then lies in the diagram's plane, so
  /// that thin layers stay apart however far the camera stands.
  std::optional<float> diagram_distance;

  Viewpoint(const Camera& camera, PictureSize picture_size, const std::optional<Bounds>& diagram = {});

  [[nodiscard]] glm::vec3 offset_of(const Vector3& position) const { return to_float(position - origin); }
  /// Whether any of a ball might be in the picture.
  [[nodiscard]] bool sees(glm::vec3 offset, float radius) const;
  /// At the nearest point of a ball.
  [[nodiscard]] float pixels_per_metre(glm::vec3 offset, float radius) const;
  /// From the top left, for a point that is seen.
  [[nodiscard]] glm::vec2 pixel_of(glm::vec3 offset) const;
};

}  // namespace pawl::render
