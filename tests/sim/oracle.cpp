#include "sim/oracle.hpp"

#include <algorithm>
#include <cmath>

#include "sim/reals.hpp"

namespace pawl::testing {
namespace {

Real3 real3(const Vector3& v) { return {real(v.x), real(v.y), real(v.z)}; }
double dot3(const Real3& a, const Real3& b) { return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]; }

Real3 direction_of(const Real3& v) {
  const double size = std::sqrt(dot3(v, v));
  return {v[0] / size, v[1] / size, v[2] / size};
}

double gap(const Specimen& first, const Specimen& second, const Real3& normal) {
  const Vector3& origin = first.pose.position;
  return -first.reach(normal, origin) - second.reach({-normal[0], -normal[1], -normal[2]}, origin);
}

std::vector<Vector3> corners_of(const Shape& shape) {
  std::vector<Vector3> corners;
  const auto add_corners = [&](const Vector3& size, bool wedge) {
    for (int corner = 0; corner < 8; ++corner) {
      if (!wedge || corner % 4 != 2) {
        corners.push_back(
            {(corner % 2 - 0.5_fx) * size.x, (corner / 2 % 2 - 0.5_fx) * size.y, (corner / 4 - 0.5_fx) * size.z});
      }
    }
  };
  if (const auto* box = std::get_if<Box>(&shape)) {
    add_corners(box->size, false);
  } else if (const auto* ramp = std::get_if<Ramp>(&shape)) {
    add_corners(ramp->size, true);
  } else if (const auto* prism = std::get_if<Prism>(&shape)) {
    for (const OutlinePoint point : prism->outline) {
      corners.insert(corners.end(), {{point.x, prism->height / 2, point.z}, {point.x, -prism->height / 2, point.z}});
    }
  } else if (const auto* hull = std::get_if<Hull>(&shape)) {
    corners.assign(hull->points.begin(), hull->points.end());
  } else if (const auto* mesh = std::get_if<Mesh>(&shape)) {
    corners.assign(mesh->vertices.begin(), mesh->vertices.end());
  }
  return corners;
}

}  // namespace

Specimen::Specimen(const Shape& its_shape, const Pose& its_pose) : shape(its_shape), pose(its_pose) {
  const auto add_ends = [this](double height, Fixed bottom, Fixed top) {
    discs_ = {{{0, -height / 2, 0}, real(bottom)}, {{0, height / 2, 0}, real(top)}};
  };
  if (const auto* sphere = std::get_if<Sphere>(&shape)) {
    radius_ = real(sphere->radius);
    add_ends(0, 0, 0);
  } else if (const auto* capsule = std::get_if<Capsule>(&shape)) {
    radius_ = real(capsule->radius);
    add_ends(real(capsule->height) - 2 * radius_, 0, 0);
  } else if (const auto* cylinder = std::get_if<Cylinder>(&shape)) {
    add_ends(real(cylinder->height), cylinder->radius, cylinder->radius);
  } else if (const auto* cone = std::get_if<Cone>(&shape)) {
    add_ends(real(cone->height), cone->radius, cone->top_radius);
  }
  for (const Vector3& corner : corners_of(shape)) {
    discs_.push_back({real3(corner), 0});
  }
  const auto [x, y, z] = real3({pose.rotation.x, pose.rotation.y, pose.rotation.z});
  const double w = real(pose.rotation.w);
  axes_ = {{{1 - 2 * (y * y + z * z), 2 * (x * y + w * z), 2 * (x * z - w * y)},
            {2 * (x * y - w * z), 1 - 2 * (x * x + z * z), 2 * (y * z + w * x)},
            {2 * (x * z + w * y), 2 * (y * z - w * x), 1 - 2 * (x * x + y * y)}}};
}

double Specimen::reach(const Real3& direction, const Vector3& origin) const {
  const Real3 local{dot3(axes_[0], direction), dot3(axes_[1], direction), dot3(axes_[2], direction)};
  const double level = std::sqrt(local[0] * local[0] + local[2] * local[2]);
  double furthest = -HUGE_VAL;
  for (const Disc& disc : discs_) {
    furthest = std::max(furthest, dot3(disc.centre, local) + disc.radius * level);
  }
  return furthest + radius_ + dot3(real3(pose.position - origin), direction);
}

Vector3 Specimen::inside() const {
  Vector3 sum;
  for (const Disc& disc : discs_) {
    sum += at(disc.centre[0], disc.centre[1], disc.centre[2]);
  }
  return transform(pose, sum / discs_.size());
}

double gap_along(const Specimen& first, const Specimen& second, const Vector3& normal) {
  return gap(first, second, direction_of(real3(normal)));
}

double widest_gap(const Specimen& first, const Specimen& second) {
  Random random(1);
  const auto near = [&](const Real3& direction, double spread) {
    const auto part = [&](std::size_t axis) {
      return direction[axis] + spread * (static_cast<double>(random.next() >> 40) / (1 << 23) - 1);
    };
    return direction_of({part(0), part(1), part(2)});
  };
  double widest = -HUGE_VAL;
  for (int start = 0; start < 3; ++start) {
    Real3 best{};
    double best_gap = -HUGE_VAL;
    for (int trial = 0; trial < 500; ++trial) {
      const Real3 direction = trial < 100 ? near({}, 1) : near(best, 20.0 / trial / trial * (500 - trial));
      if (const double value = gap(first, second, direction); value > best_gap) {
        best = direction;
        best_gap = value;
      }
    }
    widest = std::max(widest, best_gap);
  }
  return widest;
}

Specimen any_specimen(Random& random, std::size_t kind, Fixed size, const Vector3& near) {
  const auto part = [&] { return random.chance(0.4_fx) ? size : size * random.between(0.3_fx, 1); };
  const auto point = [&] {
    return Vector3{random.between(-size, size), random.between(-size, size), random.between(-size, size)} / 2;
  };
  const Fixed radius = size / 2;
  const std::array<Shape, convex_kinds> shapes{
      Box{{size, part(), part()}},
      Sphere{radius},
      Capsule{radius / 2, size + part()},
      Cylinder{radius, part()},
      Cone{radius, part()},
      Cone{radius, part(), part() / 3},
      Ramp{{size, part(), part()}},
      Prism{{{-radius, 0}, {0, -radius}, {radius, -radius / 2}, {radius, radius / 2}, {0, radius}}, part()},
      Hull{{{-radius, 0, 0},
            {radius, 0, 0},
            {0, radius, 0},
            {0, 0, radius},
            point(),
            point(),
            point(),
            point(),
            point()}},
      Mesh{{{-radius, 0, -radius}, {radius, 0, -radius}, {point().x, 0, radius}}, {Triangle{0, 1, 2}}}};
  const auto coordinate = [&] {
    return size *
           (random.chance(0.5_fx) ? round(random.between(-1.5_fx, 1.5_fx)) * 0.5_fx : random.between(-0.7_fx, 0.7_fx));
  };
  const Vector3 position = near + Vector3{coordinate(), coordinate(), coordinate()};
  Vector3 axis;
  axis[static_cast<int>(random.below(3))] = 1;
  const std::array turns{
      Quaternion{}, Quaternion::from_axis_angle(axis, pi / 2),
      Quaternion{random.between(-0.02_fx, 0.02_fx), random.between(-0.02_fx, 0.02_fx), 0, 1},
      Quaternion{random.between(-1, 1), random.between(-1, 1), random.between(-1, 1), random.between(-1, 1)}};
  return {shapes[kind], {position, normalized(turns[std::min<std::size_t>(random.below(5), 3)])}};
}

}  // namespace pawl::testing
