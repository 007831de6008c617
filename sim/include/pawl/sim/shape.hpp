// Shapes, in metres. A shape's origin is the centre of its bounding box, except where points are given.
// Round shapes stand along y.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <memory>
#include <span>
#include <utility>
#include <variant>
#include <vector>

#include "pawl/sim/vector.hpp"

namespace pawl {

/// A list that never changes. Copies share it, so that even a large shape is cheap to copy and to compare.
template <class Element>
class SharedList {
 public:
  SharedList() = default;
  SharedList(std::vector<Element> elements)  // NOLINT(google-explicit-constructor)
      : elements_(std::make_shared<const std::vector<Element>>(std::move(elements))) {}
  SharedList(std::initializer_list<Element> elements) : SharedList(std::vector<Element>(elements)) {}

  [[nodiscard]] std::size_t size() const { return elements_ ? elements_->size() : 0; }
  [[nodiscard]] bool empty() const { return size() == 0; }
  /// The same for all copies of a list, while any of them lives.
  [[nodiscard]] const Element* begin() const { return elements_ ? elements_->data() : nullptr; }
  [[nodiscard]] const Element* end() const { return begin() + size(); }
  const Element& operator[](std::size_t index) const { return (*elements_)[index]; }

  bool operator==(const SharedList& other) const {
    return elements_ == other.elements_ || (size() == other.size() && (empty() || *elements_ == *other.elements_));
  }

 private:
  std::shared_ptr<const std::vector<Element>> elements_;
};

struct Box {
  Vector3 size{1, 1, 1};

  friend bool operator==(const Box&, const Box&) = default;
};

struct Sphere {
  Fixed radius = 0.5_fx;

  friend bool operator==(const Sphere&, const Sphere&) = default;
};

struct Capsule {
  Fixed radius = 0.25_fx;
  /// Tip to tip, so at least twice the radius.
  Fixed height = 1;

  friend bool operator==(const Capsule&, const Capsule&) = default;
};

struct Cylinder {
  Fixed radius = 0.5_fx;
  Fixed height = 1;

  friend bool operator==(const Cylinder&, const Cylinder&) = default;
};

struct Cone {
  /// Of its base, which is at the bottom.
  Fixed radius = 0.5_fx;
  Fixed height = 1;
  /// More than 0 gives a truncated cone.
  Fixed top_radius{};

  friend bool operator==(const Cone&, const Cone&) = default;
};

/// A wedge on a flat base, rising towards +x.
struct Ramp {
  Vector3 size{1, 1, 1};

  friend bool operator==(const Ramp&, const Ramp&) = default;
};

struct OutlinePoint {
  Fixed x{};
  Fixed z{};

  friend bool operator==(const OutlinePoint&, const OutlinePoint&) = default;
};

/// In either direction. It may be concave, but must not cross or touch itself.
using Outline = SharedList<OutlinePoint>;

/// A plate at y = 0, 2 mm thick.
struct Polygon {
  Outline outline{};

  friend bool operator==(const Polygon&, const Polygon&) = default;
};

/// Centred on y = 0.
struct Prism {
  Outline outline{};
  Fixed height = 1;

  friend bool operator==(const Prism&, const Prism&) = default;
};

/// The convex hull of the points.
struct Hull {
  SharedList<Vector3> points{};

  friend bool operator==(const Hull&, const Hull&) = default;
};

/// Positions among a mesh's vertices, anticlockwise from outside.
using Triangle = std::array<std::uint32_t, 3>;

/// A surface, solid from both sides, for static and kinematic bodies. It need not be closed or clean.
struct Mesh {
  SharedList<Vector3> vertices{};
  SharedList<Triangle> triangles{};

  friend bool operator==(const Mesh&, const Mesh&) = default;
};

/// Ground, for static and kinematic bodies: a grid that is centred in x and z.
struct HeightField {
  /// Row after row. A row has `columns` heights towards +x, and rows follow towards +z.
  SharedList<Fixed> heights{};
  std::uint32_t columns = 0;
  /// Between neighbouring heights.
  Fixed spacing = 1;

  friend bool operator==(const HeightField&, const HeightField&) = default;
};

struct Part;

/// Shapes joined rigidly. Where they overlap, the mass counts twice.
struct Compound {
  SharedList<Part> parts{};

  friend bool operator==(const Compound& a, const Compound& b);
};

using Shape =
    std::variant<Box, Sphere, Capsule, Cylinder, Cone, Ramp, Polygon, Prism, Hull, Mesh, HeightField, Compound>;

struct Part {
  /// Any but a compound.
  Shape shape{};
  Vector3 position{};
  Quaternion rotation{};

  friend bool operator==(const Part&, const Part&) = default;
};

/// In the shape's own frame. It looks at every point, and takes any shape, sound or not.
Bounds bounds_of(const Shape& shape);

/// The surface of a shape with only flat faces; empty for a round shape or a compound. Throws DefinitionError.
Mesh mesh_of(const Shape& shape);

}  // namespace pawl
