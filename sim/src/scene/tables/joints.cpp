#include "scene/tables/tables.hpp"

namespace pawl::scene {

void read_joint(Table& table, Scene& /*scene*/) { table.finish(); }
void read_ragdoll(Table& table, Scene& /*scene*/) { table.finish(); }

}  // namespace pawl::scene
