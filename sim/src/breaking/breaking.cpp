#include "systems/phases.hpp"
#include "systems/system.hpp"

namespace pawl {

void break_bodies(World& /*world*/) {}
std::unique_ptr<System> make_breaking() { refuse_snapshot("it has breaking"); }

}  // namespace pawl
