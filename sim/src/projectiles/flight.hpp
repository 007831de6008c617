// What one tick does to a projectile.
#pragma once

#include <optional>
#include <vector>

#include "projectiles/obstacles.hpp"
#include "projectiles/record.hpp"
#include "projectiles/stride.hpp"
#include "projectiles/wading.hpp"

namespace pawl::flight {

class Impact;

class Flight {
 public:
  /// `checked` is the world's stamp when resting projectiles last looked around them, and is brought up to date.
  Flight(World& world, News& news, std::optional<std::uint64_t>& checked);

  void advance(Projectile& projectile);

 private:
  /// A straight stretch, from a hit or the start of the tick to its end.
  struct Leg {
    Path path{};
    Vector3 start_velocity{};
    Vector3 end_velocity{};
    /// The share of the world's gravity that it falls with.
    Fixed weight = 1;

    [[nodiscard]] Vector3 velocity_at(Fixed fraction) const;
    /// Leaves what comes after that share.
    void skip(Fixed fraction);
  };

  /// The hits of one projectile in this tick.
  struct Touches {
    int count = 0;
    /// The surface that it slides along, if it does.
    std::optional<Vector3> normal{};
    /// One of the bodies is awake, or a conveyor.
    bool any_stirring = false;
    bool held = false;
  };

  bool stays_at_rest(const Projectile& projectile);
  void settle(Projectile& projectile, const Touches& touches, Fixed moved);
  void fly(const Projectile& projectile, const Stride& stride, Leg& leg) const;
  bool pass_gate(const Projectile& projectile, Fixed furthest, Leg& leg);
  /// Makes the leg the one that follows the hit. Returns whether the projectile's tick goes on.
  bool hit(Projectile& projectile, const Meeting& meeting, Leg& leg, Touches& touches);
  void slide(Impact& impact, const Meeting& meeting, const Vector3& gain, Leg& leg, Touches& touches) const;

  World& world_;
  News& news_;
  Obstacles obstacles_;
  Waters waters_;
  Vector3 gravity_;
  std::uint32_t tick_rate_;
  Strides strides_;
  Fixed longest_travel_;
  Fixed skin_;
  /// What gravity alone gives a projectile that lies on something.
  Fixed leaning_speed_;
  std::int64_t creeping_limit_;
  bool level_changed_;
};

}  // namespace pawl::flight
