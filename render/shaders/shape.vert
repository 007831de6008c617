#version 460
#define DIRECTION out
#include "instance.glsl"
#include "scene.glsl"
#include "surface.glsl"

void main() {
  local = fit(vertex, item_fitting, item_details.x);
  local_normal = fitted_normal();
  offset = item_centre.xyz + rotate(item_rotation, local);
  normal = rotate(item_rotation, local_normal);
  gaps = vertex_gaps.xyz;
  fitting = item_fitting;
  paint = item_paint;
  pattern = vec4(item_centre.w, item_details.yzx);
  gl_Position = item_details.w > 0 ? project_behind(offset) : project(offset);
}
