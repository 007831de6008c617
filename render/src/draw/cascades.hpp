// The sun, and the nested boxes in which its shadows are drawn.
#pragma once

#include <array>

#include "view/viewpoint.hpp"

namespace pawl::render {

/// Repeated in scene.glsl.
inline constexpr std::size_t cascade_count = 4;

/// Forward is the way that the light travels.
const Axes& sun_axes();

/// A cube along the sun's axes, measured from the camera.
struct Cascade {
  glm::vec3 centre{0};
  float half_side = 1;

  /// Whether a ball at this place along the sun's axes could shade anything inside.
  [[nodiscard]] bool shaded_by(glm::vec3 place, float radius) const;
};

using Cascades = std::array<Cascade, cascade_count>;

/// Shadows do not shimmer as the camera moves and turns: each cube keeps its size, and moves by whole texels counted
/// from `anchor`. This is Valient's stable cascaded shadow mapping. The first cube reaches beyond `focus`.
Cascades place_cascades(const Viewpoint& view, float focus, const Vector3& anchor, std::uint32_t texels);

}  // namespace pawl::render
