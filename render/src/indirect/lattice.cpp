#include "indirect/lattice.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "draw/meshes.hpp"

namespace pawl::render {
namespace {

/// Sets the time that a volume takes.
constexpr double probe_budget = 120'000;
constexpr double most_along_a_side = 200;
/// In metres. Small scenery gets probes that are closer, a sixteenth of its length apart.
constexpr double closest_spacing = 0.4;
constexpr double fewest_spacings = 16;
/// Shade and bounced light reach about as far as a wall is high. The probes go no farther than the greater of these:
/// in metres, and as a share of the scenery's length.
constexpr double usual_margin = 4;
constexpr double margin_share = 0.06;
/// In spacings. They are no round numbers, so that no link runs exactly along a face or through an edge.
const glm::dvec3 overhang{0.3719, 2.4133, 0.4567};
/// In pixels a metre of radius: enough for a mesh that is round to within a few parts in a hundred.
constexpr float round_detail = 20;

struct Extent {
  glm::dvec3 low{std::numeric_limits<double>::max()};
  glm::dvec3 high{std::numeric_limits<double>::lowest()};

  [[nodiscard]] glm::dvec3 size() const { return high - low; }
  [[nodiscard]] double area() const { return size().x * size().z; }
  [[nodiscard]] bool is_flat() const { return 3 * size().y < std::min(size().x, size().z); }
};

Extent extent_of(const Obstacle& obstacle) {
  const glm::vec3 size = obstacle.figure.half_size;
  const glm::vec3 centre = obstacle.position + obstacle.rotation * obstacle.figure.centre;
  const glm::vec3 reach = abs(obstacle.rotation * glm::vec3(size.x, 0, 0)) +
                          abs(obstacle.rotation * glm::vec3(0, size.y, 0)) +
                          abs(obstacle.rotation * glm::vec3(0, 0, size.z));
  return {centre - reach, centre + reach};
}

/// Leaves out terrain, the broadest slab, and the slabs that are no higher than that.
Extent buildings_in(std::span<const Obstacle> obstacles) {
  Extent ground{glm::dvec3(std::numeric_limits<double>::lowest()), glm::dvec3(std::numeric_limits<double>::lowest())};
  for (const Obstacle& obstacle : obstacles) {
    const Extent extent = extent_of(obstacle);
    const bool is_thin = obstacle.figure.surface == nullptr || !obstacle.figure.surface->two_sided() ||
                         30 * extent.size().y < extent.size().x;
    ground = extent.is_flat() && is_thin && extent.area() > ground.area() ? extent : ground;
  }
  Extent all;
  for (const Obstacle& obstacle : obstacles) {
    const Extent extent = extent_of(obstacle);
    const bool is_ground = extent.is_flat() && extent.high.y <= ground.high.y + 0.01 * ground.size().y;
    if (!is_ground && !std::holds_alternative<HeightField>(obstacle.figure.shape)) {
      all = {min(all.low, extent.low), max(all.high, extent.high)};
    }
  }
  return all;
}

Lattice lay_out(const Extent& extent) {
  const glm::dvec3 size = extent.size();
  const double longest = std::max({size.x, size.y, size.z});
  const double shade = std::min(size.y, std::max(usual_margin, margin_share * longest));
  Lattice lattice{.spacing =
                      std::max(std::min(closest_spacing, longest / fewest_spacings), longest / most_along_a_side)};
  for (;; lattice.spacing *= 1.04) {
    lattice.margin = static_cast<int>(std::max(shade / lattice.spacing, 3.0));
    const glm::dvec3 before = overhang + glm::dvec3(lattice.margin, 0, lattice.margin);
    const glm::dvec3 counts =
        ceil(size / lattice.spacing + before + glm::dvec3(lattice.margin, 2, lattice.margin)) + 1.0;
    if (counts.x * counts.y * counts.z <= probe_budget) {
      lattice.first_probe = extent.low - before * lattice.spacing;
      lattice.counts = counts;
      return lattice;
    }
  }
}

class Cutter {
 public:
  explicit Cutter(Lattice& lattice)
      : lattice_(lattice), windings_(lattice.stride(2) * static_cast<std::size_t>(lattice.counts.z)) {
    lattice.links.assign(windings_.size(), {});
  }

  void add(const Obstacle& obstacle) {
    colour_ = 255.0F * min(obstacle.colour, 1.0F);
    const auto place = [&](glm::vec3 point) {
      return (glm::dvec3(obstacle.position + obstacle.rotation * point) - lattice_.first_probe) / lattice_.spacing;
    };
    const Figure& figure = obstacle.figure;
    is_solid_ = !figure.surface || !figure.surface->two_sided();
    if (figure.surface) {
      const Surface::Tree& tree = figure.surface->tree();
      for (const auto& [a, b, c] : tree.triangles) {
        add({place(tree.points[a]), place(tree.points[b]), place(tree.points[c])});
      }
      return;
    }
    const Fitting fitting = fit(figure, round_detail / figure.half_size.x);
    const Model model = model_of(fitting.stock);
    const auto corner = [&](std::size_t index) {
      return place(fitting.apply(model.vertices[model.indices[index]].position));
    };
    for (std::size_t first = 0; first < model.indices.size(); first += 3) {
      add({corner(first), corner(first + 1), corner(first + 2)});
    }
  }

  /// A probe is inside a solid if more faces below it look down than up.
  void bury() {
    lattice_.buried.assign(windings_.size(), false);
    lattice_.for_each([&](glm::ivec3 probe, std::size_t index) {
      windings_[index] += probe.y > 0 ? windings_[index - lattice_.stride(1)] : 0;
      lattice_.buried[index] = windings_[index] > 0;
    });
  }

 private:
  using Corners = std::array<glm::dvec3, 3>;

  void add(const Corners& corners) {
    const glm::dvec3 last = lattice_.counts - 1;
    const glm::ivec3 from = ceil(clamp(min(corners[0], min(corners[1], corners[2])), glm::dvec3(0), last + 1.0));
    const glm::ivec3 to = floor(clamp(max(corners[0], max(corners[1], corners[2])), glm::dvec3(-1), last));
    for (int axis = 0; axis < 3; ++axis) {
      const int across = (axis + 1) % 3;
      const int down = (axis + 2) % 3;
      glm::ivec3 line(0);
      for (line[down] = from[down]; line[down] <= to[down]; ++line[down]) {
        for (line[across] = from[across]; line[across] <= to[across]; ++line[across]) {
          pierce(corners, line, axis);
        }
      }
    }
  }

  /// Where the row of probes along `axis` passes through the triangle, if it does.
  void pierce(const Corners& corners, glm::ivec3 probe, int axis) {
    const auto area = [&](std::size_t a, std::size_t b) {
      return cross(corners[a] - glm::dvec3(probe), corners[b] - glm::dvec3(probe))[axis];
    };
    const glm::dvec3 weights(area(1, 2), area(2, 0), area(0, 1));
    const double sum = weights.x + weights.y + weights.z;
    if (sum == 0 || std::min({weights.x * sum, weights.y * sum, weights.z * sum}) < 0) {
      return;
    }
    const double along = dot(weights, glm::dvec3(corners[0][axis], corners[1][axis], corners[2][axis])) / sum;
    if (along >= lattice_.counts[axis] - 1) {
      return;
    }
    probe[axis] = static_cast<int>(std::max(std::floor(along), -1.0));
    if (axis == 1 && is_solid_) {
      windings_[lattice_.index_of(probe + glm::ivec3(0, 1, 0))] += sum < 0 ? 1 : -1;
    }
    if (along >= 0) {
      Link& link = lattice_.links[lattice_.index_of(probe)][static_cast<std::size_t>(axis)];
      const auto cut = static_cast<std::uint8_t>(1 + 254 * (along - probe[axis]));
      link = {link.is_cut() ? std::min(link.first, cut) : cut, std::max(link.last, cut),
              cut >= link.last ? colour_ : link.colour};
    }
  }

  Lattice& lattice_;
  std::vector<int> windings_;
  glm::u8vec3 colour_{0};
  bool is_solid_ = false;
};

}  // namespace

Lattice make_lattice(std::span<const Obstacle> obstacles) {
  const Extent extent = buildings_in(obstacles);
  if (std::max({extent.size().x, extent.size().y, extent.size().z}) <= 0) {
    return {};
  }
  Lattice lattice = lay_out(extent);
  Cutter cutter(lattice);
  for (const Obstacle& obstacle : obstacles) {
    cutter.add(obstacle);
  }
  cutter.bury();
  return lattice;
}

}  // namespace pawl::render
