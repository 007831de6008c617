// A pool's surface and flow at one moment.
#pragma once

#include <span>
#include <vector>

#include "numbers/algebra.hpp"
#include "water/pool.hpp"

namespace pawl {

/// The plane that best fits the surface over some footprint, and the mean flow there.
struct SurfacePatch {
  Fixed height{};
  /// The rise for each metre in x and z.
  Vector3 slope{};
  Vector3 flow{};
  /// The angular velocity with which the plane tilts.
  Vector3 tilting{};
};

class Surface {
 public:
  enum class Moment : std::uint8_t { now, mid_step };

  /// The rings of other pools are ignored.
  Surface(const Pool& pool, std::span<const Ring> rings, const World& world, Moment moment);

  [[nodiscard]] const Pool& pool() const { return *pool_; }
  /// As a frame shows it.
  [[nodiscard]] const Water& water() const { return water_; }
  [[nodiscard]] bool is_calm() const { return water_.swells.empty() && water_.ripples.empty(); }
  /// The liquid, up to the highest that it may rise.
  [[nodiscard]] const Bounds& bounds() const { return bounds_; }

  /// Of the liquid, so under ice it is the underside.
  [[nodiscard]] Fixed height_at(const Vector3& point) const;
  /// The footprint is that of the box from `centre` with these half edges. The flow is at the centre's depth.
  [[nodiscard]] SurfacePatch patch_at(const Vector3& centre, const Axes& half_edges) const;
  /// The most that the trains of waves add to the flow at a height.
  [[nodiscard]] Fixed surge_at(Fixed y) const;
  /// Whether a ring is passing within `reach` of a point, or is still to.
  [[nodiscard]] bool awaits_ring(const Vector3& point, Fixed reach) const;

 private:
  const Pool* pool_;
  Water water_;
  /// One for each ripple.
  std::vector<Fixed> ring_speeds_;
  Bounds bounds_;
};

}  // namespace pawl
