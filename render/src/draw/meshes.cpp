#include "draw/meshes.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace pawl::render {
namespace {

/// Keeps the outline within about half a pixel of a circle, up to a radius of 1,000 pixels.
Stock ball_for(float radius_in_pixels) {
  if (radius_in_pixels > 25) {
    return radius_in_pixels > 120 ? Stock::ball_finest : Stock::ball_fine;
  }
  return radius_in_pixels > 7 ? Stock::ball_medium : Stock::ball_coarse;
}

Fitting fitting_of(const Box& box, float /*pixels_per_metre*/) {
  return {Stock::box, Marking::edges, 0.5F * to_float(box.size)};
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

/// Likewise, up to 1,600 pixels.
Stock drum_for(float radius_in_pixels) {
  if (radius_in_pixels > 40) {
    return Stock::drum_fine;
  }
  return radius_in_pixels > 7 ? Stock::drum_medium : Stock::drum_coarse;
}

Fitting fitting_of(const Cone& cone, float pixels_per_metre) {
  const float bottom = to_float(cone.radius);
  const float top = to_float(cone.top_radius);
  const float middle = 0.5F * (bottom + top);
  return {.stock = drum_for(std::max(bottom, top) * pixels_per_metre),
          .marking = Marking::quarters,
          .scale = {middle, 0.5F * to_float(cone.height), middle},
          .taper = top / middle - 1};
}

Fitting fitting_of(const Cylinder& cylinder, float pixels_per_metre) {
  return fitting_of(Cone{cylinder.radius, cylinder.height, cylinder.radius}, pixels_per_metre);
}

Fitting fitting_of(const HeightField& /*field*/, float /*pixels_per_metre*/) { return {.marking = Marking::land}; }

template <class Flat>
Fitting fitting_of(const Flat& /*shape*/, float /*pixels_per_metre*/) {
  return {.marking = Marking::creases};
}

std::uint32_t count(const auto& elements) { return static_cast<std::uint32_t>(elements.size()); }

void add_box(Model& model) {
  for (int axis = 0; axis < 3; ++axis) {
    for (const float side : {1.0F, -1.0F}) {
      glm::vec4 normal(0);
      glm::vec4 across(0);
      normal[axis] = side;
      across[(axis + 1) % 3] = 1;
      const glm::vec4 along(cross(glm::vec3(normal), glm::vec3(across)), 0);
      for (const std::uint32_t corner : {0U, 1U, 2U, 0U, 2U, 3U}) {
        model.indices.push_back(count(model.vertices) + corner);
      }
      for (const glm::vec4 corner : {-across - along, across - along, across + along, along - across}) {
        model.vertices.push_back({normal + corner, normal});
      }
    }
  }
}

/// Two half balls, each with its own equator. Stretching parts them, and the band between becomes a capsule's side.
void add_ball(Model& model, std::uint32_t segments) {
  const std::uint32_t half_rings = segments / 4 + 1;
  const float step = 2 * std::numbers::pi_v<float> / static_cast<float>(segments);
  for (std::uint32_t ring = 0; ring < 2 * half_rings; ++ring) {
    const bool upper = ring < half_rings;
    const float down = step * static_cast<float>(upper ? ring : ring - 1);
    for (std::uint32_t segment = 0; segment < segments; ++segment) {
      const float around = step * static_cast<float>(segment);
      const glm::vec3 normal(std::sin(down) * std::sin(around), std::cos(down), std::sin(down) * std::cos(around));
      model.vertices.push_back({{normal, upper ? 1 : -1}, {normal, 0}});
    }
  }
  for (std::uint32_t ring = 0; ring + 1 < 2 * half_rings; ++ring) {
    for (std::uint32_t segment = 0; segment < segments; ++segment) {
      const std::uint32_t here = ring * segments + segment;
      const std::uint32_t next = ring * segments + (segment + 1) % segments;
      if (ring > 0) {
        model.indices.insert(model.indices.end(), {here, here + segments, next});
      }
      if (ring + 2 < 2 * half_rings) {
        model.indices.insert(model.indices.end(), {next, here + segments, next + segments});
      }
    }
  }
}

/// A cylinder, which tapers into a cone. Each segment has the bottom cap's rim, the side's two ends, and the top cap's.
void add_drum(Model& model, std::uint32_t segments) {
  const glm::vec4 up(0, 1, 0, 0);
  const float step = 2 * std::numbers::pi_v<float> / static_cast<float>(segments);
  const std::uint32_t centres = 4 * segments;
  for (std::uint32_t segment = 0; segment < segments; ++segment) {
    const float around = step * static_cast<float>(segment);
    const glm::vec4 out(std::sin(around), 0, std::cos(around), 0);
    const glm::vec4 side(glm::vec3(out), 1);
    model.vertices.insert(model.vertices.end(), {{out - up, -up}, {out - up, side}, {out + up, side}, {out + up, up}});
    const std::uint32_t here = 4 * segment;
    const std::uint32_t next = (here + 4) % centres;
    model.indices.insert(model.indices.end(), {centres, next, here, centres + 1, here + 3, next + 3});
    model.indices.insert(model.indices.end(), {here + 1, next + 1, here + 2, here + 2, next + 1, next + 2});
  }
  model.vertices.insert(model.vertices.end(), {{-up, -up}, {up, up}});
}

}  // namespace

Fitting fit(const Figure& figure, float pixels_per_metre) {
  return std::visit([&](const auto& kind) { return fitting_of(kind, pixels_per_metre); }, figure.shape);
}

Model model_of(Stock stock) {
  constexpr std::array<std::uint32_t, stock_count> segments{100, 40, 16, 8, 128, 24, 10, 0};
  Model model;
  if (stock == Stock::box) {
    add_box(model);
  } else if (stock < Stock::drum_fine) {
    add_ball(model, segments[static_cast<std::size_t>(stock)]);
  } else {
    add_drum(model, segments[static_cast<std::size_t>(stock)]);
  }
  return model;
}

}  // namespace pawl::render
