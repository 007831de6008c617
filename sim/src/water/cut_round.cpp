// A round piece is a stack of discs, each of which is cut exactly. They are summed by Gaussian quadrature, between the
// heights at which a plane begins and ceases to cross them.
#include <array>
#include <optional>

#include "water/cut.hpp"
#include "water/cut_disc.hpp"

namespace pawl {
namespace {

/// Stands for itself and for its mirror image, in a range from -1 to 1.
struct Node {
  Fixed place;
  Fixed weight;
};

/// Whole discs give cubics, for which two points are exact.
constexpr std::array whole_rule{Node{0.57735026919_fx, 1}};
/// Eight points, moved by x -> (3x - x^3) / 2. That smooths the root with which a chord grows from either end.
constexpr std::array cut_rule{Node{0.99766596613_fx, 0.01181995887_fx}, Node{0.94218658148_fx, 0.12186120112_fx},
                              Node{0.71572671085_fx, 0.34059868669_fx}, Node{0.27206583473_fx, 0.52572015332_fx}};

/// Part of a piece. Its disc number t, from `low` to 1, is at y = base + t * length.
struct Section {
  Fixed base{};
  Fixed length{};
  Fixed low = -1;
  /// Part of a ball. If not, a disc's radius is middle + t * taper. Radii are shares of the piece's largest.
  bool dome = false;
  Fixed middle = 1;
  Fixed taper{};

  [[nodiscard]] Fixed radius_at(Fixed t) const { return dome ? sqrt((1 - t) * (1 + t)) : middle + t * taper; }
};

/// A cut as a section sees it: it keeps the points p of disc t with side * (normal . p) + tilt * t <= level.
struct Plane {
  Vector3 normal{};
  Fixed side{};
  Fixed tilt{};
  Fixed level{};
};

class Stack {
 public:
  Stack(const Core& core, std::span<const Cut> cuts)
      : radius_(core.half_size.x + core.radius), half_height_(core.half_size.y + core.radius), cuts_(cuts) {
    for (std::size_t index = 0; index < cuts.size(); ++index) {
      planes_[index].normal = radial_of(cuts[index].normal);
      planes_[index].side = dot(planes_[index].normal, cuts[index].normal) * radius_;
    }
  }

  void add(const Section& section) {
    std::array<Fixed, 2 * most_cuts + 2> breaks{section.low, 1};
    std::size_t count = 2;
    for (std::size_t index = 0; index < cuts_.size(); ++index) {
      Plane& plane = planes_[index];
      plane.tilt = cuts_[index].normal.y * section.length;
      plane.level = cuts_[index].offset - cuts_[index].normal.y * section.base;
      for (const Fixed t : grazed_discs(section, plane)) {
        if (t > section.low && t < 1) {
          breaks[count++] = t;
        }
      }
    }
    std::ranges::sort(std::span(breaks).first(count));
    for (std::size_t index = 1; index < count; ++index) {
      add_between(section, breaks[index - 1], breaks[index]);
    }
  }

  [[nodiscard]] Remainder remainder() const {
    if (volume_ <= 0) {
      return {};
    }
    // The centroid of a speck is mostly rounding.
    const Vector3 centroid = each_max(splat(-1), each_min(moment_ / volume_, splat(1)));
    return {Scaled(volume_) * radius_ * radius_ * half_height_, each_times(centroid, {radius_, half_height_, radius_})};
  }

 private:
  using Chords = std::array<Chord, most_cuts>;

  /// Where the plane just touches a disc's rim. Values outside the section mean nothing.
  [[nodiscard]] std::array<Fixed, 2> grazed_discs(const Section& section, const Plane& plane) const {
    if (!section.dome) {
      const Fixed middle = plane.side * section.middle;
      const Fixed taper = plane.side * section.taper;
      return {(plane.level - middle) / (plane.tilt + taper), (plane.level + middle) / (plane.tilt - taper)};
    }
    if (abs(plane.level) >= radius_) {
      return {1, 1};
    }
    const Fixed level = plane.level / radius_;
    const Fixed centre = level * plane.tilt / radius_;
    const Fixed spread = sqrt((1 - level) * (1 + level)) * plane.side / radius_;
    return {centre - spread, centre + spread};
  }

  /// The chords across one disc. Empty if nothing is left of it.
  [[nodiscard]] std::optional<std::span<const Chord>> chords_at(Fixed t, Fixed radius, Chords& chords) const {
    std::size_t count = 0;
    for (const Plane& plane : std::span(planes_).first(cuts_.size())) {
      const Fixed room = plane.level - plane.tilt * t;
      const Fixed rim = plane.side * radius;
      if (room <= -rim) {
        return std::nullopt;
      }
      if (room < rim) {
        chords[count++] = {plane.normal, room / rim};
      }
    }
    return std::span<const Chord>(chords).first(count);
  }

  void add_between(const Section& section, Fixed from, Fixed to) {
    const Fixed middle = half(from + to);
    const Fixed spread = half(to - from);
    Chords chords;
    const auto typical = chords_at(middle, section.radius_at(middle), chords);
    if (!typical) {
      return;
    }
    const Fixed base = section.base / half_height_;
    const Fixed length = section.length / half_height_;
    for (const Node& node : typical->empty() ? std::span<const Node>(whole_rule) : std::span<const Node>(cut_rule)) {
      const Fixed thickness = node.weight * spread * abs(length);
      for (const Fixed t : {middle - node.place * spread, middle + node.place * spread}) {
        const Fixed radius = section.radius_at(t);
        if (const auto across = chords_at(t, radius, chords)) {
          const Slice slice = cut_disc(*across);
          const Fixed weight = thickness * radius * radius;
          const Fixed volume = slice.area * weight;
          const Fixed lever = weight * radius;
          volume_ += volume;
          moment_ += {slice.moment.x * lever, volume * (base + t * length), slice.moment.z * lever};
        }
      }
    }
  }

  Fixed radius_;
  Fixed half_height_;
  std::span<const Cut> cuts_;
  std::array<Plane, most_cuts> planes_{};
  /// In units of the radius and the half height.
  Fixed volume_{};
  Vector3 moment_{};
};

Remainder cap_of(Fixed radius, const Cut& cut) {
  const Fixed height = std::clamp<Fixed>(1 + cut.offset / radius, 0, 2);
  const Scaled depth = height * radius;
  const Fixed dry = 2 - height;
  return {depth * depth * radius * ((3 - height) * pi / 3), cut.normal * (-3 * dry * dry / (12 - 4 * height) * radius)};
}

}  // namespace

Remainder cut_round(const Core& core, std::span<const Cut> cuts) {
  const Fixed reach = core.half_size.y;
  if (reach == 0 && cuts.size() == 1) {
    return cap_of(core.radius, cuts[0]);
  }
  Stack stack(core, cuts);
  if (core.kind == Core::Kind::frustum) {
    const Fixed bottom = core.bottom_radius / core.half_size.x;
    const Fixed top = core.top_radius / core.half_size.x;
    stack.add({.length = reach, .middle = half(bottom + top), .taper = half(top - bottom)});
  } else {
    stack.add({.base = -reach, .length = -core.radius, .low = 0, .dome = true});
    stack.add({.base = reach, .length = core.radius, .low = 0, .dome = true});
    if (reach > 0) {
      stack.add({.length = reach});
    }
  }
  return stack.remainder();
}

}  // namespace pawl
