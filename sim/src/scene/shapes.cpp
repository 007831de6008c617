#include "scene/shapes.hpp"

#include "scene/table.hpp"

namespace pawl::scene {
namespace {

Shape read_box(Table& table) { return Box{.size = table.require<Vector3>("size")}; }

Shape read_sphere(Table& table) { return Sphere{.radius = table.require<Fixed>("radius")}; }

Shape read_capsule(Table& table) {
  return Capsule{.radius = table.require<Fixed>("radius"), .height = table.require<Fixed>("height")};
}

constexpr auto kinds = std::to_array<Choice<Shape (*)(Table&)>>({
    {"box", read_box},
    {"sphere", read_sphere},
    {"capsule", read_capsule},
});

}  // namespace

Shape read_shape(const Entry& entry) {
  Table table(entry, R"(a table, as in { kind = "box", size = [1, 1, 1] })");
  Shape shape = choose(table.entry("kind"), kinds)(table);
  table.finish();
  return shape;
}

}  // namespace pawl::scene
