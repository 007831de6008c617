#include "arena/arena.hpp"
#include "pawl/app/app.hpp"
#include "shipped_scenes.hpp"

int main(int argc, char** argv) {
  const pawl::AppDef app{
      .name = "pawl",
      .summary = "Deterministic 3D physics: play together, record, verify and watch.",
      .scenes = pawl::shipped_scenes(),
      .controls = {"Left click or F: attack, or throw what you carry",
                   "Right click or V: hold to lock on with the sword", "E: pick up or put down, work a switch, drive",
                   "1 2 3 or Q: sword, rifle, shotgun", "G: grenade", "R: kick", "T: freeze or melt the water"}};
  return pawl::run_app(pawl::arena::Arena{}, app, argc, argv);
}
