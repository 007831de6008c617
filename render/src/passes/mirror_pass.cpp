#include "passes/passes.hpp"

namespace pawl::render {

void draw_mirror(Studio& studio, const DrawList& list, Canvas& canvas) {
  if (!list.settings.is_rich() || list.water.tops.empty()) {
    return;
  }
  const Target& mirror = studio.image(Binding::mirror);
  canvas.begin(studio.scene_formats(), mirror);
  studio.push({.mirror = 1});
  draw_shapes(studio, list.mirrored, list);
  studio.push({});
  canvas.snapshot(mirror, nullptr);
}

}  // namespace pawl::render
