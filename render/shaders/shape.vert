#version 460
#define DIRECTION out
#include "scene.glsl"
#include "instance.glsl"
#include "surface.glsl"

out float gl_ClipDistance[1];

void main() {
  local = fitted_vertex();
  local_normal = fitted_normal();
  offset = placed(local);
  gaps = vertex_gaps;
  rotation = item_rotation;
  fitting = item_fitting;
  paint = item_paint;
  pattern = vec4(item_centre.w, item_details.ywx);
  extent = item_extent + vec4(0, 0, 0, item_details.z);

  // The mirror's picture is flipped from side to side as well, which keeps the winding of triangles.
  float height = offset.y - scene.mirror_height;
  vec3 shown = offset - vec3(0, 2 * pass.mirror * height, 0);
  gl_Position = (item_details.w == glass ? project_behind(shown) : project(shown)) * vec4(1 - 2 * pass.mirror, 1, 1, 1);
  gl_ClipDistance[0] = pass.mirror > 0 ? height : 1;
}
