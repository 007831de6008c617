// The bodies of a region, set aside for many small queries. Later changes to the world do not reach them.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "collision/piece_pairs.hpp"
#include "collision/separation.hpp"
#include "dynamics/properties.hpp"
#include "pawl/sim/world.hpp"

namespace pawl::wrecking {

struct Neighbour {
  /// Where one of its pieces is nearest to a point.
  struct Spot {
    Vector3 point{};
    /// Out of the piece.
    Vector3 normal{};
    /// Negative inside it.
    Fixed distance{};
    /// Of a triangle: the side that its corners make the outside.
    std::optional<Vector3> front{};
  };

  Neighbour(const World& world, BodyId id);

  /// Visits a spot for each piece that is no further than `within`.
  template <class Visit>
  void for_each_spot(const Vector3& point, Fixed within, const Visit& visit) const {
    for_each_piece_near({geometry(), frame}, {.placement = {.origin = point}}, {}, within, [&](std::uint32_t piece) {
      if (const Spot spot = spot_on(piece, point); spot.distance <= within) {
        visit(spot);
      }
    });
  }
  [[nodiscard]] std::optional<Spot> nearest(const Vector3& point, Fixed within) const;
  /// The share of its travel after which a ray meets it.
  [[nodiscard]] std::optional<Fixed> cast_ray(const Vector3& from, const Vector3& travel) const;

  [[nodiscard]] const Geometry& geometry() const { return *properties->geometry; }
  [[nodiscard]] Vector3 velocity_at(const Vector3& point) const {
    return velocity + cross(angular_velocity, point - centre);
  }

  BodyId body;
  std::shared_ptr<const Properties> properties;
  Placement frame;
  /// Of mass.
  Vector3 centre;
  Vector3 velocity;
  Vector3 angular_velocity;

 private:
  [[nodiscard]] Spot spot_on(std::uint32_t piece, const Vector3& point) const;
};

class Surroundings {
 public:
  Surroundings(const World& world, const Bounds& region);

  /// In order of id.
  [[nodiscard]] const std::vector<Neighbour>& all() const { return all_; }

  /// Visits at least those that meet a GridBox or a GridSweep, but no sensors. The order is the same on every machine.
  template <class Region, class Visit>
  void for_each_solid(const Region& region, const Visit& visit) const {
    tree_.query(region, [&](std::uint32_t place) {
      if (!all_[place].properties->traits.sensor) {
        visit(all_[place]);
      }
    });
  }

 private:
  std::vector<Neighbour> all_;
  FlatTree tree_;
};

}  // namespace pawl::wrecking
