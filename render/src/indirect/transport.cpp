// The method of discrete ordinates, with upwind differences. Light in each of 24 directions flows from probe to probe
// along the links, so none passes a cut, and the scheme's own diffusion makes the result smooth.
#include "indirect/transport.hpp"

#include "draw/cascades.hpp"

namespace pawl::render {
namespace {

/// The first carries the sky and the sun's first bounce. Each later one adds a bounce.
constexpr int rounds = 3;
/// Each octant has three directions, each with the greater cosine to one axis and the lesser to the other two.
constexpr float greater_cosine = 0.8689F;
constexpr float lesser_cosine = 0.35F;
constexpr float cosine_sum = greater_cosine + 2 * lesser_cosine;

/// Calls `visit(steps, index)` for each probe, after those that lie upwind of it. `way` is 1 or -1 along each axis, and
/// the steps are counted from the corner where the light comes in.
template <typename Visit>
void sweep(const Lattice& lattice, glm::ivec3 way, const Visit& visit) {
  const glm::ivec3 start = (lattice.counts - 1) * (1 - way) / 2;
  lattice.for_each(
      [&](glm::ivec3 steps, std::size_t /*index*/) { visit(steps, lattice.index_of(start + way * steps)); });
}

/// From a probe to its neighbour upwind, which must exist.
const Link& link_upwind(const Lattice& lattice, std::size_t index, int axis, int way) {
  return lattice.links[way > 0 ? index - lattice.stride(axis) : index][static_cast<std::size_t>(axis)];
}

/// The share of the sun that reaches each probe.
std::vector<float> sunshine_in(const Lattice& lattice) {
  const glm::vec3 ray = sun_axes().forward;
  const glm::vec3 shares = abs(ray) / (std::abs(ray.x) + std::abs(ray.y) + std::abs(ray.z));
  const glm::ivec3 way = sign(ray);
  std::vector<float> sunshine(lattice.links.size());
  sweep(lattice, way, [&](glm::ivec3 steps, std::size_t index) {
    for (int axis = 0; axis < 3; ++axis) {
      if (steps[axis] == 0) {
        sunshine[index] += shares[axis];
      } else if (!link_upwind(lattice, index, axis, way[axis]).is_cut()) {
        sunshine[index] +=
            shares[axis] * sunshine[way[axis] > 0 ? index - lattice.stride(axis) : index + lattice.stride(axis)];
      }
    }
  });
  return sunshine;
}

/// Adds the light that travels towards one octant. Surfaces send back what fell on them in the round before.
void add_octant(const Lattice& lattice, glm::ivec3 way, std::span<const float> sunshine,
                std::span<const Irradiance> before, std::span<Irradiance> after) {
  using Rays = std::array<glm::vec4, 3>;
  const glm::vec4 from_outside(way.y < 0 ? open_above : open_below, 0);
  const glm::vec3 sun_cosines = max(-sun_axes().forward * glm::vec3(way), 0.0F);
  const glm::vec4 sun(sun_colour, 0);
  const std::array<std::size_t, 3> faces{way.x > 0 ? 0U : 1U, way.y > 0 ? 2U : 3U, way.z > 0 ? 4U : 5U};
  // One layer in z. A place holds the last layer's rays until this one's replace them.
  std::vector<Rays> layer(lattice.stride(2));
  const std::array<std::size_t, 3> back{1, lattice.stride(1), 0};

  sweep(lattice, way, [&](glm::ivec3 steps, std::size_t index) {
    const std::size_t place = lattice.index_of({steps.x, steps.y, 0});
    Rays rays{};
    if (lattice.buried[index]) {
      layer[place] = rays;
      return;
    }
    for (std::size_t slot = 0; slot < 3; ++slot) {
      const auto axis = static_cast<int>(slot);
      Rays arriving{from_outside, from_outside, from_outside};
      if (steps[axis] > 0) {
        const Link& link = link_upwind(lattice, index, axis, way[axis]);
        if (link.is_cut()) {
          arriving.fill(glm::vec4(link.colour, 0) / 255.0F *
                        (before[index][faces[slot]] + sun_cosines[axis] * sunshine[index] * sun));
        } else {
          arriving = layer[place - back[slot]];
        }
      }
      for (std::size_t ray = 0; ray < 3; ++ray) {
        rays[ray] += (ray == slot ? greater_cosine : lesser_cosine) / cosine_sum * arriving[ray];
      }
    }
    layer[place] = rays;
    // This light falls on the faces that look upwind. Each of them gets that of four octants.
    const glm::vec4 common = lesser_cosine * (rays[0] + rays[1] + rays[2]);
    for (std::size_t slot = 0; slot < 3; ++slot) {
      after[index][faces[slot] ^ 1U] += (common + (greater_cosine - lesser_cosine) * rays[slot]) * (0.25F / cosine_sum);
    }
  });
}

}  // namespace

std::vector<Irradiance> transport(const Lattice& lattice) {
  const std::vector<float> sunshine = sunshine_in(lattice);
  std::vector<Irradiance> light(sunshine.size());
  std::vector<Irradiance> before;
  for (int round = 0; round < rounds; ++round) {
    before.swap(light);
    light.assign(sunshine.size(), {});
    for (int octant = 0; octant < 8; ++octant) {
      add_octant(lattice, 1 - 2 * glm::ivec3(octant & 1, octant >> 1 & 1, octant >> 2), sunshine, before, light);
    }
  }
  return light;
}

}  // namespace pawl::render
