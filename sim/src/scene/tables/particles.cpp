#include "scene/tables/tables.hpp"

namespace pawl::scene {

void read_particle(Table& table, Scene& /*scene*/) { table.finish(); }
void read_link(Table& table, Scene& /*scene*/) { table.finish(); }
void read_rope(Table& table, Scene& /*scene*/) { table.finish(); }

}  // namespace pawl::scene
