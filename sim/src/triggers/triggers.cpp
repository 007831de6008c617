#include "systems/phases.hpp"
#include "systems/system.hpp"

namespace pawl {

void fire_triggers(World& /*world*/) {}
void use_teleporters(World& /*world*/) {}
void use_jump_pads(World& /*world*/) {}
std::unique_ptr<System> make_triggers() { refuse_snapshot("it has triggers"); }
std::unique_ptr<System> make_teleporters() { refuse_snapshot("it has teleporters"); }
std::unique_ptr<System> make_jump_pads() { refuse_snapshot("it has jump_pads"); }

}  // namespace pawl
