// A polyhedron is a sum of tetrahedra, and a plane cuts each into at most three more.
#include <array>
#include <optional>

#include "water/cut.hpp"

namespace pawl {
namespace {

/// Weights are determinants in a space where the piece's bounding box has sides of 8, however thin it is.
constexpr int stretched_half_size = 4;
constexpr int weight_of_unit_volume = 6 * stretched_half_size * stretched_half_size * stretched_half_size;

using Tetrahedron = std::array<Vector3, 4>;

class Sum {
 public:
  /// Adds what the cuts leave of it. A weight may be negative.
  void add(const Tetrahedron& corners, Fixed weight, std::span<const Cut> cuts) {
    if (cuts.empty()) {
      weight_ += weight;
      moment_ += (corners[0] + corners[1] + corners[2] + corners[3]) * weight;
      return;
    }
    // The corners that are kept go first.
    std::array<const Vector3*, 4> points{};
    std::array<Fixed, 4> depths;
    std::size_t kept = 0;
    std::size_t last = corners.size();
    for (const Vector3& corner : corners) {
      const Fixed depth = cuts[0].offset - dot(cuts[0].normal, corner);
      const std::size_t place = depth > 0 ? kept++ : --last;
      points[place] = &corner;
      depths[place] = depth;
    }
    const auto crossing = [&](std::size_t from, std::size_t to) {
      const Fixed share = depths[from] / (depths[from] - depths[to]);
      return Crossing{*points[from] + (*points[to] - *points[from]) * share, share};
    };
    const auto rest = cuts.subspan(1);
    if (kept == 1) {
      add_tip(*points[0], {crossing(0, 1), crossing(0, 2), crossing(0, 3)}, weight, rest);
    } else if (kept == 2) {
      add_wedge(*points[0], *points[1], {crossing(0, 2), crossing(0, 3), crossing(1, 2), crossing(1, 3)}, weight, rest);
    } else if (kept > 2) {
      add(corners, weight, rest);
      if (kept == 3) {
        add_tip(*points[3], {crossing(3, 0), crossing(3, 1), crossing(3, 2)}, -weight, rest);
      }
    }
  }

  [[nodiscard]] Remainder remainder(const Core& core) const {
    if (weight_ <= 0) {
      return {};
    }
    const Vector3& size = core.half_size;
    // The centroid of a speck is mostly rounding.
    return {Scaled(weight_) * size.x * size.y * size.z / weight_of_unit_volume,
            each_max(core.centre - size, each_min(moment_ / (4 * weight_), core.centre + size))};
  }

 private:
  /// Where a plane meets an edge, and how far along it that is.
  struct Crossing {
    Vector3 point;
    Fixed share;
  };

  void add_tip(const Vector3& tip, const std::array<Crossing, 3>& ends, Fixed weight, std::span<const Cut> cuts) {
    const auto& [b, c, d] = ends;
    add({tip, b.point, c.point, d.point}, weight * b.share * c.share * d.share, cuts);
  }

  void add_wedge(const Vector3& a, const Vector3& b, const std::array<Crossing, 4>& ends, Fixed weight,
                 std::span<const Cut> cuts) {
    const auto& [ac, ad, bc, bd] = ends;
    add({a, b, ac.point, ad.point}, weight * ac.share * ad.share, cuts);
    add({b, ac.point, ad.point, bd.point}, weight * bd.share * ac.share * (1 - ad.share), cuts);
    add({b, ac.point, bc.point, bd.point}, weight * bd.share * bc.share * (1 - ac.share), cuts);
  }

  Fixed weight_{};
  /// Four times the weighted centroid.
  Vector3 moment_{};
};

/// The closed form for a plane that crosses four parallel edges, as it does for most floating boxes.
std::optional<Remainder> cut_across(const Vector3& size, const Cut& cut) {
  const Vector3 rise = each_times(cut.normal, size);
  const int up = largest_axis(abs(rise));
  const int next = next_axis(up);
  const int last = next_axis(next);
  const Fixed height = abs(rise[up]);
  if (abs(cut.offset) + abs(rise[next]) + abs(rise[last]) >= height) {
    return std::nullopt;
  }
  // In units of the half size.
  const Fixed draft = (height + cut.offset) / height;
  const Fixed next_slope = rise[next] / height;
  const Fixed last_slope = rise[last] / height;
  Vector3 centroid;
  centroid[next] = -next_slope / (3 * draft);
  centroid[last] = -last_slope / (3 * draft);
  centroid[up] = with_sign_of(half(draft - next_slope * centroid[next] - last_slope * centroid[last]) - 1, rise[up]);
  return Remainder{Scaled(4 * draft) * size.x * size.y * size.z, each_times(centroid, size)};
}

/// Alternate corners make a tetrahedron of a third of the box, and each other corner one of a sixth.
void add_box(Sum& sum, const Vector3& size, std::span<const Cut> cuts) {
  constexpr Fixed sixth = 8 * weight_of_unit_volume / 6;
  const auto& [x, y, z] = size;
  const Tetrahedron inner{{{x, y, z}, {x, -y, -z}, {-x, y, -z}, {-x, -y, z}}};
  sum.add(inner, 2 * sixth, cuts);
  for (std::size_t corner = 0; corner < inner.size(); ++corner) {
    Tetrahedron outer = inner;
    outer[corner] = -inner[corner];
    sum.add(outer, sixth, cuts);
  }
}

void add_polytope(Sum& sum, const Core& core, std::span<const Cut> cuts) {
  const Vector3& size = core.half_size;
  const Vector3 stretch{stretched_half_size / size.x, stretched_half_size / size.y, stretched_half_size / size.z};
  const std::vector<Vector3>& vertices = core.polytope->vertices;
  const auto edge = [&](std::uint32_t vertex) { return each_times(vertices[vertex] - vertices[0], stretch); };
  for (const auto& [a, b, c] : core.polytope->triangles) {
    if (a != 0 && b != 0 && c != 0) {
      sum.add({vertices[0], vertices[a], vertices[b], vertices[c]}, dot(edge(a), cross(edge(b), edge(c))), cuts);
    }
  }
}

}  // namespace

Remainder cut_flat(const Core& core, std::span<const Cut> cuts) {
  Sum sum;
  if (core.kind != Core::Kind::box) {
    add_polytope(sum, core, cuts);
  } else if (const auto across = cuts.size() == 1 ? cut_across(core.half_size, cuts[0]) : std::nullopt) {
    return *across;
  } else {
    add_box(sum, core.half_size, cuts);
  }
  return sum.remainder(core);
}

}  // namespace pawl
