#include "screens/debug/sketch.hpp"

#include <algorithm>
#include <cmath>

#include "screens/screen_tuning.hpp"

namespace pawl::app {
namespace {

/// Of a pin's line, as a share of its distance from the camera.
constexpr float pin_length = 0.03F;

/// Pixels near the camera's plane are too far out for Dear ImGui to give a line its width.
bool cut_to(glm::vec2 window, Stroke& stroke) {
  const glm::vec2 path = stroke.to - stroke.from;
  const glm::vec3 half(window / 2.0F, 0);
  const render::Passage inside = render::passage_through(half, half, {{stroke.from, 0}, {path, 0}});
  stroke.to = stroke.from + inside.leave * path;
  stroke.from += inside.enter * path;
  stroke.has_dot = stroke.has_dot && inside.enter == 0;
  return inside.enter <= inside.leave;
}

}  // namespace

std::vector<Stroke> project(const Sketch& sketch, const render::Lens& lens, glm::vec2 window) {
  std::vector<Stroke> strokes;
  const auto range_of = [&](const Vector3& point) { return length(render::to_float(point - lens.camera().position)); };
  const auto add = [&](const Sketch::Line& line, bool has_dot, float range) {
    if (const auto ends = lens.project(line.from, line.to)) {
      if (Stroke stroke{(*ends)[0], (*ends)[1], line.colour, has_dot, range}; cut_to(window, stroke)) {
        strokes.push_back(stroke);
      }
    }
  };
  for (const Sketch::Line& line : sketch.lines) {
    add(line, false, range_of(line.from));
  }
  for (const Sketch::Pin& pin : sketch.pins) {
    const float range = range_of(pin.point);
    add({pin.point, pin.point + pin.direction * render::to_fixed(pin_length * range), pin.colour}, true, range);
  }
  return strokes;
}

bool paint(const Sketch& sketch, const render::Lens& lens) {
  const ImVec2 window = ImGui::GetIO().DisplaySize;
  std::vector<Stroke> strokes = project(sketch, lens, {window.x, window.y});
  const bool whole = strokes.size() <= tuning::most_strokes;
  if (!whole) {
    std::ranges::nth_element(strokes, strokes.begin() + tuning::most_strokes, {}, &Stroke::distance);
    strokes.resize(tuning::most_strokes);
  }
  ImDrawList& canvas = *ImGui::GetBackgroundDrawList();
  // A whole number of pixels takes half the triangles.
  const float width = std::max(render::em(strokes.size() <= tuning::most_bold_strokes ? 0.12F : 0.07F), 1.0F);
  const float dot_reach = render::em(0.14F);
  for (const auto& [from, to, colour, has_dot, range] : strokes) {
    canvas.AddLine({from.x, from.y}, {to.x, to.y}, colour, width);
    if (has_dot) {
      canvas.AddRectFilled({from.x - dot_reach, from.y - dot_reach}, {from.x + dot_reach + 1, from.y + dot_reach + 1},
                           colour);
    }
  }
  return whole;
}

}  // namespace pawl::app
