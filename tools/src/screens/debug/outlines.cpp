// The members of Sketch that turn shapes into lines.
#include <cmath>
#include <numbers>

#include "screens/debug/sketch.hpp"
#include "screens/screen_tuning.hpp"

namespace pawl::app {
namespace {

constexpr float half_turn = std::numbers::pi_v<float>;
constexpr float lines_per_half_turn = 12;

/// Corners are numbered with a bit for each axis.
void join_corners(Sketch& sketch, const std::array<Vector3, 8>& corners, ImU32 colour) {
  for (std::size_t corner = 0; corner < corners.size(); ++corner) {
    for (const std::size_t axis_bit : {1U, 2U, 4U}) {
      if ((corner & axis_bit) == 0) {
        sketch.lines.push_back({corners[corner], corners[corner | axis_bit], colour});
      }
    }
  }
}

/// Draws in a shape's own frame.
struct Pen {
  Sketch& sketch;
  Vector3 origin;
  glm::quat rotation;
  ImU32 colour;

  [[nodiscard]] Vector3 place(glm::vec3 point) const { return origin + render::to_fixed(rotation * point); }
  void line(glm::vec3 from, glm::vec3 to) const { sketch.lines.push_back({place(from), place(to), colour}); }
  void arc(float height, glm::vec3 start, glm::vec3 quarter, float angle) const {
    sketch.add_arc(place({0, height, 0}), rotation * start, rotation * quarter, angle, colour);
  }

  void box(glm::vec3 centre, glm::vec3 half_size) const {
    std::array<Vector3, 8> corners;
    for (std::size_t corner = 0; corner < corners.size(); ++corner) {
      const glm::vec3 side = 2.0F * glm::vec3(corner & 1U, corner >> 1 & 1U, corner >> 2) - 1.0F;
      corners[corner] = place(centre + side * half_size);
    }
    join_corners(sketch, corners, colour);
  }

  /// Two rings round y, and four lines between them.
  void barrel(float half_height, float bottom, float top) const {
    arc(-half_height, {bottom, 0, 0}, {0, 0, bottom}, 2 * half_turn);
    if (half_height > 0) {
      arc(half_height, {top, 0, 0}, {0, 0, top}, 2 * half_turn);
      for (const glm::vec3 out : {glm::vec3(1, 0, 0), glm::vec3(-1, 0, 0), glm::vec3(0, 0, 1), glm::vec3(0, 0, -1)}) {
        line(bottom * out - glm::vec3(0, half_height, 0), top * out + glm::vec3(0, half_height, 0));
      }
    }
  }

  void capsule(float half_height, float radius) const {
    const float shaft = half_height - radius;
    barrel(shaft, radius, radius);
    for (const float end : {-1.0F, 1.0F}) {
      arc(end * shaft, {radius, 0, 0}, {0, end * radius, 0}, half_turn);
      arc(end * shaft, {0, 0, radius}, {0, end * radius, 0}, half_turn);
    }
  }

  void surface(const render::Surface& surface) const {
    const render::Surface::Tree& tree = surface.tree();
    for (const Triangle& triangle : tree.triangles) {
      for (std::size_t side = 0; side < 3; ++side) {
        // A closed surface has each edge twice, once in each direction.
        if (const std::uint32_t from = triangle[side], to = triangle[(side + 1) % 3];
            from < to || surface.two_sided()) {
          line(tree.points[from], tree.points[to]);
        }
      }
    }
  }
};

void trace_simple(const Pen& pen, const render::Figure& figure) {
  const glm::vec3 half = figure.half_size;
  if (std::holds_alternative<Sphere>(figure.shape) || std::holds_alternative<Capsule>(figure.shape)) {
    pen.capsule(half.y, half.x);
  } else if (std::holds_alternative<Cylinder>(figure.shape)) {
    pen.barrel(half.y, half.x, half.x);
  } else if (const auto* cone = std::get_if<Cone>(&figure.shape)) {
    pen.barrel(half.y, render::to_float(cone->radius), render::to_float(cone->top_radius));
  } else if (figure.surface && figure.surface->tree().triangles.size() <= tuning::most_outlined_triangles) {
    pen.surface(*figure.surface);
  } else {
    pen.box(figure.centre, half);
  }
}

}  // namespace

void Sketch::add_box(const Bounds& box, ImU32 colour) {
  std::array<Vector3, 8> corners;
  for (std::size_t corner = 0; corner < corners.size(); ++corner) {
    for (int axis = 0; axis < 3; ++axis) {
      corners[corner][axis] = (corner >> axis & 1U) != 0 ? box.max[axis] : box.min[axis];
    }
  }
  join_corners(*this, corners, colour);
}

void Sketch::add_arc(const Vector3& centre, glm::vec3 start, glm::vec3 quarter, float angle, ImU32 colour) {
  const auto count = static_cast<int>(std::ceil(lines_per_half_turn * angle / half_turn));
  Vector3 last = centre + render::to_fixed(start);
  for (int index = 1; index <= count; ++index) {
    const float turn = angle * static_cast<float>(index) / static_cast<float>(count);
    const Vector3 next = centre + render::to_fixed(std::cos(turn) * start + std::sin(turn) * quarter);
    lines.push_back({last, next, colour});
    last = next;
  }
}

void Sketch::add_outline(const render::Prop& prop, ImU32 colour) {
  const Pen pen{*this, prop.item->pose.position, prop.rotation, colour};
  if (!prop.figure.pieces) {
    trace_simple(pen, prop.figure);
    return;
  }
  for (const render::Piece& piece : *prop.figure.pieces) {
    trace_simple({*this, pen.place(piece.position), prop.rotation * piece.rotation, colour}, piece.figure);
  }
}

}  // namespace pawl::app
