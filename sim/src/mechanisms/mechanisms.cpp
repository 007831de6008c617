#include "systems/phases.hpp"
#include "systems/system.hpp"

namespace pawl {

void drive_mechanisms(World& /*world*/) {}
std::unique_ptr<System> make_mechanisms() { refuse_snapshot("it has mechanisms"); }

}  // namespace pawl
