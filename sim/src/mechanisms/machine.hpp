#pragma once

#include "mechanisms/design.hpp"

namespace pawl {
struct Marker;
}

namespace pawl::mechanisms {

/// What changes in a mechanism.
struct MachineState {
  /// The ticks since it was added, or until it stopped.
  std::uint64_t age = 0;
  bool stopped = false;
  Progress progress{};
  /// By link: the body's pose relative to its thing, once that has appeared.
  std::vector<std::optional<Pose>> grips{};

  void fields(Fields& field);
};

/// One mechanism in a world.
struct Machine {
  std::shared_ptr<const Design> design{};
  MachineState state{};
  /// Why it stopped. It names files and lines, so it is saved but not hashed.
  std::string failure{};
};

/// At time 0. Throws MechanismError if there is no solution.
Machine start_machine(std::shared_ptr<const Design> design, const World& world);

/// Solves for the end of the coming step, and gives the driven bodies the velocities that take them there.
void run_machine(Machine& machine, World& world);

void mark_anchors(const Machine& machine, std::vector<Marker>& markers);

/// Throws InputError.
void check_loaded(const Machine& machine, std::uint32_t tick_rate);

}  // namespace pawl::mechanisms
