#include "systems/phases.hpp"
#include "systems/system.hpp"

namespace pawl {

void move_particles(World& /*world*/) {}
std::unique_ptr<System> make_particles() { refuse_snapshot("it has particles"); }

}  // namespace pawl
