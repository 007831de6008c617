// The triangles of a flat-faced shape, sorted into a tree for culling and for lines of sight.
#pragma once

#include <vector>

#include "view/viewpoint.hpp"

namespace pawl::render {

struct Segment {
  glm::vec3 start;
  glm::vec3 path;
};

/// Shares of a segment's path. It is empty unless `enter <= leave`.
struct Passage {
  float enter = 0;
  float leave = 1;
};

Passage passage_through(glm::vec3 centre, glm::vec3 half_size, const Segment& segment);

class Surface {
 public:
  struct Node {
    glm::vec3 centre{0};
    glm::vec3 half_size{0};
    /// Its run of triangles.
    std::uint32_t first = 0;
    std::uint32_t count = 0;
    /// The first node that is not below this one.
    std::size_t after = 0;
  };

  /// Equal points are joined, and repeated and empty triangles are gone. A node comes before those below it.
  struct Tree {
    std::vector<glm::vec3> points;
    std::vector<Triangle> triangles;
    std::vector<Node> nodes;
  };

  /// Throws DefinitionError.
  explicit Surface(const Shape& shape);

  /// A mesh or height field, which has no inside and may be seen from behind.
  [[nodiscard]] bool two_sided() const { return two_sided_; }
  /// Built on first use, which must not be on two threads at once.
  [[nodiscard]] const Tree& tree() const;
  /// The share of the path before the first triangle, or 1.
  [[nodiscard]] float clear_share(const Segment& segment) const;

 private:
  Mesh mesh_;
  bool two_sided_;
  mutable std::optional<Tree> tree_;
};

}  // namespace pawl::render
