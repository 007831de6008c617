#include "scene/tables/tables.hpp"

namespace pawl::scene {

void read_light(Table& table, Scene& /*scene*/) { table.finish(); }
void read_teleporter(Table& table, Scene& /*scene*/) { table.finish(); }
void read_jump_pad(Table& table, Scene& /*scene*/) { table.finish(); }
void read_trigger(Table& table, Scene& /*scene*/) { table.finish(); }
BodyExtra read_path(Table& /*table*/) { return {}; }

}  // namespace pawl::scene
