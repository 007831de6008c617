// A grid of probes through the scenery, and where surfaces cut the links between neighbours.
#pragma once

#include <glm/ext/vector_uint3_sized.hpp>

#include "view/figures.hpp"

namespace pawl::render {

/// A piece of scenery that stops light. It shares nothing with a frame, so another thread may read it.
struct Obstacle {
  /// Never a compound. Its surface's tree is built.
  Figure figure;
  /// From the anchor.
  glm::vec3 position;
  glm::quat rotation;
  glm::vec3 colour;

  friend bool operator==(const Obstacle& a, const Obstacle& b) {
    return a.position == b.position && a.rotation == b.rotation && a.colour == b.colour &&
           a.figure.surface == b.figure.surface && (a.figure.surface || a.figure.shape == b.figure.shape);
  }
};

/// From a probe to the next along one axis. However thin a wall is, it cuts the links that pass through it.
struct Link {
  /// The first and last cuts, in 255ths of the way and at least 1. Both are 0 if there is none.
  std::uint8_t first = 0;
  std::uint8_t last = 0;
  /// Linear, of the surface.
  glm::u8vec3 colour{0};

  [[nodiscard]] bool is_cut() const { return first > 0; }
};

struct Lattice {
  /// From the anchor.
  glm::dvec3 first_probe{0};
  /// In metres.
  double spacing = 1;
  glm::ivec3 counts{1};
  /// How many probes lie between the scenery and the sides or the top.
  int margin = 0;
  /// For each probe, with x changing fastest and z slowest.
  std::vector<std::array<Link, 3>> links{{}};
  std::vector<bool> buried{false};

  [[nodiscard]] std::size_t stride(int axis) const {
    return static_cast<std::size_t>(axis > 0 ? counts.x : 1) * static_cast<std::size_t>(axis > 1 ? counts.y : 1);
  }
  [[nodiscard]] std::size_t index_of(glm::ivec3 probe) const {
    return static_cast<std::size_t>(probe.x) + stride(1) * static_cast<std::size_t>(probe.y) +
           stride(2) * static_cast<std::size_t>(probe.z);
  }

  /// Calls `visit(probe, index)` for each, in order.
  template <typename Visit>
  void for_each(const Visit& visit) const {
    std::size_t index = 0;
    for (int z = 0; z < counts.z; ++z) {
      for (int y = 0; y < counts.y; ++y) {
        for (int x = 0; x < counts.x; ++x) {
          visit(glm::ivec3(x, y, z), index++);
        }
      }
    }
  }
};

/// It covers all but the ground and the terrain. With nothing else, it is a single probe.
Lattice make_lattice(std::span<const Obstacle> obstacles);

}  // namespace pawl::render
