#include "arena/arena.hpp"
#include "pawl/app/app.hpp"
#include "shipped_scenes.hpp"

int main(int argc, char** argv) {
  const pawl::AppDef app{.name = "pawl",
                         .summary = "Deterministic 3D physics: play together, record, verify and watch.",
                         .scenes = pawl::shipped_scenes(),
                         .controls = {"W A S D move, Shift run, Space jump",
                                      "Left click or F shove or throw, right click or E pick up or drop"}};
  return pawl::run_app(pawl::arena::Arena{}, app, argc, argv);
}
