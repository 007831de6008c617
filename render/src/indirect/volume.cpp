#include "indirect/volume.hpp"

#include <algorithm>
#include <cmath>
#include <glm/exponential.hpp>

#include "indirect/transport.hpp"

namespace pawl::render {
namespace {

/// Repeated in indirect.glsl.
constexpr float brightest_probe = 2;
/// Less light than this makes no difference that could be seen.
constexpr float faintest_probe = 0.01F;
/// Across a cut, light that differs by less than this factor may blend, which spares pillars and steps any seams.
constexpr float leak_ratio = 1.7F;
/// Of the margin: the outer part, over which the light fades into that of the open.
constexpr float fading_share = 0.7F;
/// How many layers of buried probes get light. No surface looks deeper.
constexpr int buried_layers = 2;

float luminance_of(glm::vec3 light) { return (light.x + light.y + light.z) / 3; }

struct Probe {
  glm::vec3 above = open_above;
  glm::vec3 below = open_below;
  /// Along x and z, from -1 to 1.
  glm::vec2 lean{0};

  [[nodiscard]] float level() const { return luminance_of(above + below) + faintest_probe; }
};

Probe probe_of(const Irradiance& light) {
  const auto lean = [&](std::size_t face) {
    return luminance_of(light[face] - light[face + 1]) / (luminance_of(light[face] + light[face + 1]) + faintest_probe);
  };
  return {light[2], light[3], {lean(0), lean(4)}};
}

/// A buried probe takes the geometric mean of its neighbours, which in a thin wall is far from either side's light.
void fill_buried(const Lattice& lattice, std::vector<Probe>& probes) {
  std::vector<bool> dark = lattice.buried;
  for (int layer = 0; layer < buried_layers; ++layer) {
    const std::vector<bool> was_dark = dark;
    lattice.for_each([&](glm::ivec3 place, std::size_t index) {
      Probe sum{glm::vec3(0), glm::vec3(0)};
      float count = 0;
      for (int side = 0; side < 6 && was_dark[index]; ++side) {
        glm::ivec3 next = place;
        next[side / 2] = std::clamp(next[side / 2] + 1 - 2 * (side % 2), 0, lattice.counts[side / 2] - 1);
        if (const std::size_t other = lattice.index_of(next); !was_dark[other]) {
          const auto& [above, below, lean] = probes[other];
          sum = {sum.above + log(above + faintest_probe), sum.below + log(below + faintest_probe), sum.lean + lean};
          ++count;
        }
      }
      if (count > 0) {
        probes[index] = {exp(sum.above / count) - faintest_probe, exp(sum.below / count) - faintest_probe,
                         sum.lean / count};
        dark[index] = false;
      }
    });
  }
}

/// The outermost probes hold the light of the open, which then goes for everything beyond them.
void fade_rim(const Lattice& lattice, std::vector<Probe>& probes) {
  lattice.for_each([&](glm::ivec3 place, std::size_t index) {
    const glm::ivec3 inside = min(place, lattice.counts - 1 - place);
    const float sideways =
        static_cast<float>(std::min(inside.x, inside.z)) / static_cast<float>(std::max(lattice.margin, 1));
    const float share = inside.y > 0 ? glm::smoothstep(0.0F, fading_share, sideways) : 0;
    Probe& probe = probes[index];
    probe = {mix(open_above, probe.above, share), mix(open_below, probe.below, share), share * probe.lean};
  });
}

/// The mean place of the cuts, among the cell's four links along an axis, that part light from dark.
std::uint8_t wall_in(const Lattice& lattice, std::span<const Probe> probes, std::size_t cell, int axis) {
  const std::size_t across = lattice.stride((axis + 1) % 3);
  const std::size_t down = lattice.stride((axis + 2) % 3);
  int sum = 0;
  int count = 0;
  for (const std::size_t index : {cell, cell + across, cell + down, cell + across + down}) {
    const Link& link = lattice.links[index][static_cast<std::size_t>(axis)];
    const float ratio = link.is_cut() ? probes[index].level() / probes[index + lattice.stride(axis)].level() : 1;
    if (ratio > leak_ratio || ratio * leak_ratio < 1) {
      sum += link.first + link.last;
      count += 2;
    }
  }
  return static_cast<std::uint8_t>(count > 0 ? sum / count : 0);
}

void append_texel(Bytes& bytes, glm::vec3 light, float lean) {
  const glm::vec4 shares(sqrt(max(light, 0.0F) / brightest_probe), 0.5F + 0.5F * lean);
  const glm::vec4 texel = 255.0F * clamp(shares, 0.0F, 1.0F) + 0.5F;
  for (int channel = 0; channel < 4; ++channel) {
    bytes.push_back(static_cast<std::uint8_t>(texel[channel]));
  }
}

}  // namespace

Volume bake_volume(std::span<const Obstacle> obstacles, const Vector3& anchor) {
  const Lattice lattice = make_lattice(obstacles);
  std::vector<Probe> probes(lattice.links.size());
  std::ranges::transform(transport(lattice), probes.begin(), probe_of);
  fill_buried(lattice, probes);
  fade_rim(lattice, probes);

  Volume volume{anchor + to_fixed(glm::vec3(lattice.first_probe)), static_cast<float>(lattice.spacing), lattice.counts};
  lattice.for_each([&](glm::ivec3 place, std::size_t index) {
    append_texel(volume.above, probes[index].above, probes[index].lean.x);
    append_texel(volume.below, probes[index].below, probes[index].lean.y);
    const glm::ivec3 room = lattice.counts - 1 - place;
    for (int axis = 0; axis < 4; ++axis) {
      volume.walls.push_back(axis < 3 && room.x * room.y * room.z > 0 ? wall_in(lattice, probes, index, axis) : 0);
    }
  });
  return volume;
}

float Volume::openness_at(const Vector3& point) const {
  const glm::vec3 place = clamp(to_float(point - first_probe) / spacing, glm::vec3(0), glm::vec3(counts - 1));
  float sum = 0;
  for (int corner = 0; corner < 8; ++corner) {
    const glm::ivec3 side(corner & 1, corner >> 1 & 1, corner >> 2);
    const glm::ivec3 probe = min(glm::ivec3(place) + side, counts - 1);
    const glm::vec3 weights = mix(1.0F - fract(place), fract(place), glm::vec3(side));
    const int index = probe.x + counts.x * (probe.y + counts.y * probe.z);
    sum += weights.x * weights.y * weights.z * static_cast<float>(above[4 * static_cast<std::size_t>(index) + 1]) / 255;
  }
  return brightest_probe * sum * sum / open_above.y;
}

}  // namespace pawl::render
