#include "scene/tables/tables.hpp"

namespace pawl::scene {

void read_projectile(Table& table, Scene& /*scene*/) { table.finish(); }

}  // namespace pawl::scene
