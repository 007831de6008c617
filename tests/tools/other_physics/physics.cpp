// A later physics revision, for tests: air slows every moving body. The linker's --wrap puts these definitions in the
// way of all other object files, so that the shipped program needs no hook.
#include "pawl/sim/world.hpp"

namespace pawl::other_physics {

extern const std::uint32_t real_revision asm("__real__ZN4pawl16physics_revisionE");
extern const std::uint32_t revision asm("__wrap__ZN4pawl16physics_revisionE");
void real_step(World& world, const Execution& execution) asm("__real__ZN4pawl5World4stepERKNS_9ExecutionE");
void step(World& world, const Execution& execution) asm("__wrap__ZN4pawl5World4stepERKNS_9ExecutionE");

// NOLINTNEXTLINE(*-interfaces-global-init): the real one is a constant.
const std::uint32_t revision = real_revision + 1;

void step(World& world, const Execution& execution) {
  real_step(world, execution);
  for (const BodyId body : world.bodies()) {
    if (world.type(body) == BodyType::dynamic && world.is_awake(body) && length(world.velocity(body)) > 1) {
      world.set_velocity(body, world.velocity(body) * 0.99_fx);
    }
  }
}

}  // namespace pawl::other_physics
