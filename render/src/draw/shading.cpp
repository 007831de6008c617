// Gives a surface its normals: shared across gentle edges, and split at creases.
#include <algorithm>
#include <numeric>

#include "draw/meshes.hpp"

namespace pawl::render {
namespace {

/// Edges bend by less than 40 degrees to be smooth on a mesh, and by less than 16 on a solid, whose faces are meant.
constexpr float mesh_crease_cosine = 0.766F;
constexpr float solid_crease_cosine = 0.961F;
/// At a tip, the mean normal says little about a face that is more than 60 degrees from it.
constexpr float tip_cosine = 0.5F;
/// Measuring thickness tries every point for every vertex. A larger shape counts as this thick, in metres.
constexpr std::size_t most_points_measured = 512;
constexpr float assumed_thickness = 0.05F;
constexpr std::uint32_t no_vertex = UINT32_MAX;

/// Corner c belongs to triangle c / 3, and also names the edge that starts there.
std::uint32_t next_corner(std::uint32_t corner) { return corner % 3 == 2 ? corner - 2 : corner + 1; }

class Shader {
 public:
  explicit Shader(const Surface& surface)
      : tree_(surface.tree()),
        corner_count_(static_cast<std::uint32_t>(3 * tree_.triangles.size())),
        groups_(corner_count_),
        creased_(corner_count_, true),
        sums_(corner_count_, glm::vec3(0)),
        shared_(corner_count_, {no_vertex, no_vertex}) {
    std::iota(groups_.begin(), groups_.end(), 0U);
    join_gentle_edges(surface.two_sided() ? mesh_crease_cosine : solid_crease_cosine);
    for (std::uint32_t corner = 0; corner < corner_count_; ++corner) {
      // Neighbours may be wound either way.
      glm::vec3& sum = sums_[group_of(corner)];
      const glm::vec3 area = area_at(corner);
      sum += dot(sum, area) < 0 ? -area : area;
    }
  }

  Model make_model() {
    Model model;
    model.indices.reserve(corner_count_);
    for (std::uint32_t corner = 0; corner < corner_count_; ++corner) {
      model.indices.push_back(vertex_for(corner, model.vertices));
    }
    for (Vertex& vertex : model.vertices) {
      vertex.gaps.w = width_along(vertex.normal);
    }
    return model;
  }

 private:
  [[nodiscard]] std::uint32_t index_at(std::uint32_t corner) const { return tree_.triangles[corner / 3][corner % 3]; }
  [[nodiscard]] glm::vec3 point_at(std::uint32_t corner) const { return tree_.points[index_at(corner)]; }

  /// Along the normal of the corner's triangle, and twice as long as its area.
  [[nodiscard]] glm::vec3 area_at(std::uint32_t corner) const {
    const auto& [a, b, c] = tree_.triangles[corner / 3];
    return cross(tree_.points[b] - tree_.points[a], tree_.points[c] - tree_.points[a]);
  }

  [[nodiscard]] float width_along(glm::vec3 normal) const {
    if (tree_.points.size() > most_points_measured) {
      return assumed_thickness;
    }
    const auto [back, front] =
        std::ranges::minmax(tree_.points, {}, [&](glm::vec3 point) { return dot(point, normal); });
    return dot(front - back, normal);
  }

  std::uint32_t group_of(std::uint32_t corner) {
    while (groups_[corner] != corner) {
      corner = groups_[corner] = groups_[groups_[corner]];
    }
    return corner;
  }

  void join(std::uint32_t corner, std::uint32_t other) {
    const std::uint32_t group = group_of(other);
    groups_[group_of(corner)] = group;
  }

  void join_gentle_edges(float crease_cosine) {
    std::vector<std::pair<std::uint64_t, std::uint32_t>> edges;
    edges.reserve(corner_count_);
    for (std::uint32_t corner = 0; corner < corner_count_; ++corner) {
      const std::uint64_t from = index_at(corner);
      const std::uint64_t to = index_at(next_corner(corner));
      edges.emplace_back(std::min(from, to) << 32U | std::max(from, to), corner);
    }
    std::ranges::sort(edges);
    for (std::size_t place = 1; place < edges.size(); ++place) {
      if (edges[place].first == edges[place - 1].first) {
        join_if_gentle(edges[place].second, edges[place - 1].second, crease_cosine);
      }
    }
  }

  void join_if_gentle(std::uint32_t edge, std::uint32_t other, float crease_cosine) {
    const bool wound_alike = index_at(edge) != index_at(other);
    const float cosine = dot(normalize(area_at(edge)), normalize(area_at(other)));
    if ((wound_alike ? cosine : -cosine) > crease_cosine) {
      creased_[edge] = false;
      creased_[other] = false;
      join(edge, wound_alike ? next_corner(other) : other);
      join(next_corner(edge), wound_alike ? other : next_corner(other));
    }
  }

  /// From a corner to each edge of its triangle that is a crease.
  [[nodiscard]] glm::vec4 gaps_at(std::uint32_t corner) const {
    glm::vec4 gaps(no_crease);
    for (std::uint32_t side = 0; side < 3; ++side) {
      const std::uint32_t edge = corner - corner % 3 + side;
      if (creased_[edge]) {
        const bool on_edge = edge == corner || next_corner(edge) == corner;
        gaps[static_cast<int>(side)] =
            on_edge ? 0 : length(area_at(corner)) / distance(point_at(edge), point_at(next_corner(edge)));
      }
    }
    return gaps;
  }

  std::uint32_t vertex_for(std::uint32_t corner, std::vector<Vertex>& vertices) {
    const std::uint32_t group = group_of(corner);
    const glm::vec3 face = normalize(area_at(corner));
    const glm::vec3 mean = normalize(sums_[group]);
    const bool reversed = dot(face, mean) < 0;
    const bool smooth = std::abs(dot(face, mean)) > tip_cosine;
    const glm::vec4 gaps = gaps_at(corner);

    std::uint32_t own = no_vertex;
    std::uint32_t& vertex = smooth && gaps == glm::vec4(no_crease) ? shared_[group][reversed ? 1 : 0] : own;
    if (vertex == no_vertex) {
      vertex = static_cast<std::uint32_t>(vertices.size());
      const glm::vec3 facing = reversed ? -mean : mean;
      vertices.push_back({{point_at(corner), 0}, {smooth ? facing : face, 0}, gaps});
    }
    return vertex;
  }

  const Surface::Tree& tree_;
  std::uint32_t corner_count_;
  /// Disjoint sets of the corners that share a normal.
  std::vector<std::uint32_t> groups_;
  std::vector<bool> creased_;
  /// For each group: its faces' areas, and its vertex for either winding.
  std::vector<glm::vec3> sums_;
  std::vector<std::array<std::uint32_t, 2>> shared_;
};

}  // namespace

Model model_of(const Surface& surface) { return Shader(surface).make_model(); }

}  // namespace pawl::render
