// Lines in the world, drawn over the scene. Nothing hides them.
#pragma once

#include <vector>

#include "interface/theme.hpp"
#include "view/lens.hpp"

namespace pawl::app {

struct Sketch {
  struct Line {
    Vector3 from{};
    Vector3 to{};
    ImU32 colour = 0;
  };

  /// A dot, and a line along the direction if it has one. Both have the same size on the screen at any distance.
  struct Pin {
    Vector3 point{};
    Vector3 direction{};
    ImU32 colour = 0;
  };

  std::vector<Line> lines{};
  std::vector<Pin> pins{};

  /// The twelve edges.
  void add_box(const Bounds& box, ImU32 colour);
  /// Round `centre`, from `start` towards `quarter` through that angle. Those two are at right angles.
  void add_arc(const Vector3& centre, glm::vec3 start, glm::vec3 quarter, float angle, ImU32 colour);
  /// The item's shape as a wire model.
  void add_outline(const render::Prop& prop, ImU32 colour);
};

/// A line or a dot on the screen, in pixels.
struct Stroke {
  glm::vec2 from{0};
  glm::vec2 to{0};
  ImU32 colour = 0;
  bool has_dot = false;
  /// From the camera, in metres.
  float distance = 0;
};

/// What falls into a window of that size, cut off at its edges.
std::vector<Stroke> project(const Sketch& sketch, const render::Lens& lens, glm::vec2 window);

/// Under all panels. False if there was so much that only the nearest was drawn.
bool paint(const Sketch& sketch, const render::Lens& lens);

}  // namespace pawl::app
