#include "pawl/sim/senses.hpp"

#include "scene/tables/tables.hpp"

namespace pawl::scene {
namespace {

constexpr auto zone_kinds = std::to_array<Choice<Zone::Kind>>({
    {"echo", Zone::Kind::echo},
    {"grass", Zone::Kind::grass},
});

}  // namespace

void read_senses(Table& table, Scene& scene) {
  SensesDef senses;
  table.read("metres_per_unit", senses.metres_per_unit);
  table.read("daylight", senses.daylight);
  table.finish();
  set_senses(scene.world, senses);
}

void read_zone(Table& table, Scene& scene) {
  ZoneDef zone{.kind = choose(table.entry("kind"), zone_kinds)};
  zone.min = table.require<Vector3>("min");
  zone.max = table.require<Vector3>("max");
  table.finish();
  add_zone(scene.world, zone);
}

}  // namespace pawl::scene
