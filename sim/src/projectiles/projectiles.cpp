#include "systems/phases.hpp"
#include "systems/system.hpp"

namespace pawl {

void fly_projectiles(World& /*world*/) {}
std::unique_ptr<System> make_projectiles() { refuse_snapshot("it has projectiles"); }

}  // namespace pawl
