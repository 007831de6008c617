#include "draw/cascades.hpp"

#include <algorithm>
#include <cmath>

namespace pawl::render {
namespace {

/// Each cascade reaches this many times as far as the one before.
constexpr float growth = 3;
/// Leaves room for the rim in which one cascade fades into the next.
constexpr float cascade_padding = 1.05F;

}  // namespace

const Axes& sun_axes() {
  static const Axes axes(-0.92F, -0.76F);
  return axes;
}

bool Cascade::shaded_by(glm::vec3 place, float radius) const {
  const glm::vec3 offset = place - centre;
  return std::max({std::abs(offset.x), std::abs(offset.y), offset.z}) <= half_side + radius;
}

Cascades place_cascades(const Viewpoint& view, float focus, const Vector3& anchor, std::uint32_t texels) {
  const Axes& sun = sun_axes();
  const glm::dvec3 camera = to_double(view.origin - anchor);
  const glm::dvec3 camera_place(dot(camera, glm::dvec3(sun.right)), dot(camera, glm::dvec3(sun.up)),
                                dot(camera, glm::dvec3(sun.forward)));

  // Reaches are whole powers of the growth, so a change of focus swaps one cascade and leaves the others as they were.
  float reach = std::pow(growth, std::ceil(std::log(std::max(focus, near_distance)) / std::log(growth)));
  // Corners of a very wide picture fall to the next cascade, rather than blurring all of it.
  const float width = std::min(length(view.spread), 1.0F);
  Cascades cascades;
  for (Cascade& cascade : cascades) {
    const float half_side = cascade_padding * reach * std::max(0.5F, 0.8F * width);
    const double texel = 2.0 * half_side / texels;
    const glm::dvec3 wanted = camera_place + glm::dvec3(sun.measure(0.6F * reach * view.axes.forward));
    cascade = {glm::round(wanted / texel) * texel - camera_place, half_side};
    reach *= growth;
  }
  return cascades;
}

}  // namespace pawl::render
