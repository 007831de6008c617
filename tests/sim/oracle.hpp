// A brute-force floating-point judge of convex shapes. It shares no code with the simulation, and knows only how far
// a shape reaches in a direction: the signed distance of two is the widest gap over all directions.
#pragma once

#include <array>
#include <vector>

#include "pawl/sim/random.hpp"
#include "pawl/sim/shape.hpp"

namespace pawl::testing {

using Real3 = std::array<double, 3>;

/// A convex shape at a pose. A mesh must be a single triangle.
class Specimen {
 public:
  Specimen(const Shape& its_shape, const Pose& its_pose);
  explicit Specimen(const Vector3& point) : Specimen(Sphere{0}, {.position = point}) {}

  /// From `origin`, so that nothing is lost far from the world's own.
  [[nodiscard]] double reach(const Real3& direction, const Vector3& origin) const;
  /// The mean of its corners.
  [[nodiscard]] Vector3 inside() const;

  Shape shape;
  Pose pose;

 private:
  /// The shape is the hull of level discs, grown by a radius. Most discs are points.
  struct Disc {
    Real3 centre;
    double radius;
  };

  std::vector<Disc> discs_;
  double radius_ = 0;
  std::array<Real3, 3> axes_{};
};

double gap_along(const Specimen& first, const Specimen& second, const Vector3& normal);

/// The widest gap that a search over all directions finds, which is never more than the true one.
double widest_gap(const Specimen& first, const Specimen& second);

inline constexpr std::size_t convex_kinds = 10;
/// The last kind, which only a static body can have.
inline constexpr std::size_t triangle_kind = convex_kinds - 1;

/// Flush, parallel and coincident poses are the hard ones, so they are common.
Specimen any_specimen(Random& random, std::size_t kind, Fixed size, const Vector3& near = {});

}  // namespace pawl::testing
