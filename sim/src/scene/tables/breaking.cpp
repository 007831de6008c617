#include "scene/tables/tables.hpp"

namespace pawl::scene {

BodyExtra read_health(Table& /*table*/) { return {}; }

}  // namespace pawl::scene
