// What water does to a projectile or a particle in one tick.
#pragma once

#include <optional>

#include "projectiles/speck.hpp"

namespace pawl::flight {

/// A speck starts the tick with this velocity, and falls with this share of its gravity.
struct Wading {
  Vector3 velocity{};
  Fixed weight = 1;
};

class Waters {
 public:
  explicit Waters(const World& world);

  [[nodiscard]] bool any() const { return any_; }
  /// None if it is dry.
  [[nodiscard]] std::optional<Wading> wading_of(const Speck& speck) const;

 private:
  const World& world_;
  bool any_;
  /// What gravity adds to a tick's travel.
  Fixed fall_;
};

}  // namespace pawl::flight
