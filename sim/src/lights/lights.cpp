#include "systems/phases.hpp"
#include "systems/system.hpp"

namespace pawl {

std::unique_ptr<System> make_lights() { refuse_snapshot("it has lights"); }

}  // namespace pawl
