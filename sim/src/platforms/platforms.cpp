#include "systems/phases.hpp"
#include "systems/system.hpp"

namespace pawl {

void move_platforms(World& /*world*/) {}
void report_crushing(World& /*world*/) {}
std::unique_ptr<System> make_platforms() { refuse_snapshot("it has platforms"); }

}  // namespace pawl
