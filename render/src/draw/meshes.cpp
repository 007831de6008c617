#include "draw/meshes.hpp"

#include <cmath>
#include <numbers>

namespace pawl::render {
namespace {

/// Keeps the outline within about half a pixel of a circle, up to a radius of 200 pixels.
Mesh ball_for(float radius_in_pixels) {
  if (radius_in_pixels > 30) {
    return Mesh::ball_fine;
  }
  return radius_in_pixels > 7 ? Mesh::ball_medium : Mesh::ball_coarse;
}

Fitting fitting_of(const Box& box, float /*pixels_per_metre*/) {
  return {Mesh::box, Marking::edges, 0.5F * to_float(box.size)};
}

Fitting fitting_of(const Sphere& sphere, float pixels_per_metre) {
  const float radius = to_float(sphere.radius);
  return {ball_for(radius * pixels_per_metre), Marking::octants, glm::vec3(radius)};
}

Fitting fitting_of(const Capsule& capsule, float pixels_per_metre) {
  const float radius = to_float(capsule.radius);
  return {ball_for(radius * pixels_per_metre), Marking::bands, glm::vec3(radius),
          0.5F * to_float(capsule.height) - radius};
}

template <class Other>
Fitting fitting_of(const Other& other, float pixels_per_metre) {
  const Bounds bounds = bounds_of(other);
  return fitting_of(Box{bounds.max - bounds.min}, pixels_per_metre);
}

std::uint32_t count(const auto& elements) { return static_cast<std::uint32_t>(elements.size()); }

void add_box(MeshStore& store) {
  for (int axis = 0; axis < 3; ++axis) {
    for (const float side : {1.0F, -1.0F}) {
      glm::vec4 normal(0);
      glm::vec4 across(0);
      normal[axis] = side;
      across[(axis + 1) % 3] = 1;
      const glm::vec4 along(cross(glm::vec3(normal), glm::vec3(across)), 0);
      for (const std::uint32_t corner : {0U, 1U, 2U, 0U, 2U, 3U}) {
        store.indices.push_back(count(store.vertices) + corner);
      }
      for (const glm::vec4 corner : {-across - along, across - along, across + along, along - across}) {
        store.vertices.push_back({normal + corner, normal});
      }
    }
  }
}

/// Two half balls, each with its own equator. Stretching parts them, and the band between becomes a capsule's side.
void add_ball(MeshStore& store, std::uint32_t segments) {
  const std::uint32_t half_rings = segments / 4 + 1;
  const float step = 2 * std::numbers::pi_v<float> / static_cast<float>(segments);
  const std::uint32_t first = count(store.vertices);
  for (std::uint32_t ring = 0; ring < 2 * half_rings; ++ring) {
    const bool upper = ring < half_rings;
    const float down = step * static_cast<float>(upper ? ring : ring - 1);
    for (std::uint32_t segment = 0; segment < segments; ++segment) {
      const float around = step * static_cast<float>(segment);
      const glm::vec3 normal(std::sin(down) * std::sin(around), std::cos(down), std::sin(down) * std::cos(around));
      store.vertices.push_back({{normal, upper ? 1 : -1}, {normal, 0}});
    }
  }
  for (std::uint32_t ring = 0; ring + 1 < 2 * half_rings; ++ring) {
    for (std::uint32_t segment = 0; segment < segments; ++segment) {
      const std::uint32_t here = first + ring * segments + segment;
      const std::uint32_t next = first + ring * segments + (segment + 1) % segments;
      if (ring > 0) {
        store.indices.insert(store.indices.end(), {here, here + segments, next});
      }
      if (ring + 2 < 2 * half_rings) {
        store.indices.insert(store.indices.end(), {next, here + segments, next + segments});
      }
    }
  }
}

}  // namespace

Fitting fit(const Shape& shape, float pixels_per_metre) {
  return std::visit([&](const auto& kind) { return fitting_of(kind, pixels_per_metre); }, shape);
}

MeshStore make_meshes() {
  MeshStore store;
  const auto add = [&](Mesh mesh, auto builder, auto... arguments) {
    const std::uint32_t first = count(store.indices);
    builder(store, arguments...);
    store.ranges[static_cast<std::size_t>(mesh)] = {first, count(store.indices) - first};
  };
  add(Mesh::ball_fine, add_ball, 48U);
  add(Mesh::ball_medium, add_ball, 16U);
  add(Mesh::ball_coarse, add_ball, 8U);
  add(Mesh::box, add_box);
  return store;
}

}  // namespace pawl::render
