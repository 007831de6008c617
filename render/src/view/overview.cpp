#include <algorithm>
#include <cmath>
#include <limits>

#include "view/subjects.hpp"

namespace pawl {
namespace {

using namespace render;
using Subjects = std::vector<Subject>;

/// How much of the picture the subjects take up.
constexpr float fill = 0.8F;
constexpr float diagram_fill = 0.92F;
/// How many lines of sight are tried for each angle.
constexpr std::size_t sight_lines = 16;

/// Three-quarter views show depth best. Take the one that faces the subjects' longer side.
float yaw_for(const Subjects& subjects, const Vector3& middle) {
  glm::vec3 scatter(0);
  for (const Subject& subject : subjects) {
    const glm::vec3 offset = to_float(subject.centre - middle);
    scatter += offset * offset;
  }
  return scatter.z > 2 * scatter.x ? 1.1F : 0.45F;
}

/// From the centre. The three lowest bits of the number choose it.
glm::vec3 corner_of(const Subject& subject, std::size_t number) {
  const glm::vec3 sign = 2.0F * glm::vec3(number & 1U, number >> 1U & 1U, number >> 2U & 1U) - 1.0F;
  return subject.rotation * (sign * subject.half_size);
}

/// Slides each side of the view inwards until it touches a corner. The camera stands where opposite sides meet.
Camera camera_for(const Subjects& subjects, const Vector3& middle, glm::vec2 spread, float yaw, float pitch) {
  const Axes axes(yaw, pitch);
  glm::vec2 high(std::numeric_limits<float>::lowest());
  glm::vec2 low(std::numeric_limits<float>::max());
  for (const Subject& subject : subjects) {
    const glm::vec3 centre = to_float(subject.centre - middle);
    for (unsigned corner = 0; corner < 8; ++corner) {
      const glm::vec3 place = axes.measure(centre + corner_of(subject, corner));
      high = max(high, glm::vec2(place) - spread * place.z);
      low = min(low, glm::vec2(place) + spread * place.z);
    }
  }
  const glm::vec2 across = 0.5F * (high + low);
  const glm::vec2 back = 0.5F * (high - low) / spread;
  const glm::vec3 offset = across.x * axes.right + across.y * axes.up - std::max(back.x, back.y) * axes.forward;
  return {middle + to_fixed(offset), to_fixed(yaw), to_fixed(pitch)};
}

std::size_t count_hidden(Props props, const Subjects& subjects, const Camera& camera) {
  std::size_t hidden = 0;
  for (std::size_t line = 0; line < sight_lines; ++line) {
    // Lines start all over a subject, so that a post hides only some of them.
    const Subject& subject = subjects[line * subjects.size() / sight_lines];
    const Vector3 start = subject.centre + to_fixed(0.5F * corner_of(subject, line));
    hidden += clear_share(props, start, to_float(camera.position - start)) < 1 ? 1U : 0U;
  }
  return hidden;
}

Camera face(const Bounds& diagram, PictureSize size) {
  const glm::vec2 half_size = 0.5F * abs(to_float(diagram.max - diagram.min));
  const glm::vec2 back = half_size / (diagram_fill * spread_of(size));
  const float distance = std::max(back.x, back.y);
  return {middle_of(diagram) + Vector3{0, 0, to_fixed(distance > 0 ? distance : 1)}};
}

}  // namespace

Camera overview(const Frame& frame, PictureSize size) { return overview_of(frame, Figures().props_of(frame), size); }

Camera render::overview_of(const Frame& frame, Props props, PictureSize size) {
  if (frame.diagram) {
    return face(*frame.diagram, size);
  }
  const auto [actors, setting, middle] = cast_of(frame, props);
  if (actors.empty()) {
    return {.position = {0, 2, 8}};
  }
  Subjects subjects = actors;
  subjects.insert(subjects.end(), setting.begin(), setting.end());
  const float yaw = yaw_for(subjects, middle);

  // Try either side, and climb until walls hide little. Under a roof nothing helps, and the first view stands.
  Camera best;
  std::size_t least_hidden = sight_lines + 1;
  // Water is seen into only from well above.
  const bool has_water = std::ranges::any_of(setting, &Subject::is_water);
  for (const float pitch : {has_water ? -0.62F : -0.42F, -0.7F, -0.9F, -1.3F}) {
    for (const float side : {yaw, -yaw}) {
      const Camera camera = camera_for(subjects, middle, fill * spread_of(size), side, pitch);
      const std::size_t hidden = count_hidden(props, actors, camera);
      if (hidden <= sight_lines / 4) {
        return camera;
      }
      if (hidden < least_hidden) {
        best = camera;
        least_hidden = hidden;
      }
    }
  }
  return best;
}

}  // namespace pawl
