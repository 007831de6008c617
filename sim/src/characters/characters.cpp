#include "systems/phases.hpp"
#include "systems/system.hpp"

namespace pawl {

void steer_characters(World& /*world*/) {}
void settle_characters(World& /*world*/) {}
std::unique_ptr<System> make_characters() { refuse_snapshot("it has characters"); }

}  // namespace pawl
