// Probes of what a character can meet. World's queries will not do: they give one result for a whole mesh, where a
// character must tell its floor from its walls, and they know nothing of masks, joints and one-way platforms.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "characters/stride.hpp"
#include "collision/cast.hpp"
#include "pawl/sim/world.hpp"

namespace pawl {
struct Properties;
}

namespace pawl::walking {

/// An upright capsule with its lowest point at `bottom`. It may be a ball, or a point.
Piece probe_at(const Vector3& bottom, Fixed radius, Fixed height);

/// Valid while no body but the character moves.
class Surroundings {
 public:
  /// Probes must stay within the region where those bodies were found.
  Surroundings(const World& world, BodyId character, std::span<const BodyId> bodies);

  /// The nearest first, less the edges that lie in or behind a nearer face. It does not judge where one can walk.
  [[nodiscard]] std::vector<Surface> surfaces_near(const Piece& probe, Fixed within) const;
  [[nodiscard]] bool overlaps(const Piece& probe) const;
  /// Where a probe that moves up, or down if `rise` is negative, first meets something.
  [[nodiscard]] std::optional<Cast> sweep(const Piece& probe, Fixed rise) const;

 private:
  struct Neighbour {
    BodyId body{};
    const Properties* properties = nullptr;
    Placement frame{};

    /// Whether it stops what is met along a normal, at a gap.
    [[nodiscard]] bool is_solid(const Vector3& normal, Fixed gap) const;
  };

  template <class Visit>
  void for_each_piece(const Piece& probe, const Vector3& travel, Fixed margin, const Visit& visit) const;

  const World& world_;
  Scaled mass_;
  std::vector<Neighbour> neighbours_;
};

}  // namespace pawl::walking
