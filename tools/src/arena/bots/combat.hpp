// How a bot fights an enemy that it sees.
#pragma once

#include "arena/bots/pilot.hpp"

namespace pawl::arena::bots {

/// What sets one bot apart from another.
struct Talent {
  Fixed reaction{};
  Fixed aim_error{};
};

bool has_gun(const Situation& now);
/// The aim that lands a thrown thing on the point.
Aim lob_at(const Situation& now, const Vector3& point);

class Combat {
 public:
  explicit Combat(const Talent& talent) : talent_(talent) {}

  /// Once a thought: looks for an enemy, and gives whether it sees one that it is willing to fight.
  bool look(const Situation& now, std::uint64_t turn);

  // These are for after a look that found one.
  /// Whether it should leave its errand. A far enemy is not worth crossing open ground with only a sword.
  [[nodiscard]] bool is_pressing(const Situation& now) const;
  /// The velocity: closing in, or dodging.
  Orders move(const Situation& now, Pilot& pilot, Random& random);
  /// Adds the weapon, the aim and any attack.
  void strike(const Situation& now, Orders& orders, Random& random);

  [[nodiscard]] const Sighting& sighting() const { return seen_; }

 private:
  [[nodiscard]] const Fighter& enemy(const Situation& now) const { return *now.battle.find(seen_.enemy); }
  [[nodiscard]] Fixed distance(const Situation& now) const;
  bool throw_grenade(const Situation& now, Orders& orders, Random& random);
  void shoot(const Situation& now, Orders& orders, Random& random);

  Talent talent_;
  Sighting seen_;
  /// The enemy's velocity as of the thought before, which is what the aim leads by.
  Vector3 remembered_velocity_;
  TickNumber seen_since_ = 0;
  TickNumber truce_until_ = 0;
  /// Something that bullets cannot break is in the way, such as armoured glass.
  bool obstructed_ = false;
  TickNumber grenade_at_ = 0;
  int strafe_ = 1;
  TickNumber strafe_until_ = 0;
  TickNumber next_plan_ = 0;
  std::int8_t side_ = 0;
};

}  // namespace pawl::arena::bots
