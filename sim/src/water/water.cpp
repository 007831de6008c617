#include "systems/phases.hpp"
#include "systems/system.hpp"

namespace pawl {

void update_water(World& /*world*/) {}
void apply_water(const World& /*world*/, std::span<Participant> /*bodies*/) {}
std::unique_ptr<System> make_water() { refuse_snapshot("it has water"); }

}  // namespace pawl
