#version 460
#include "scene.glsl"
#include "instance.glsl"

layout(location = 0) out vec3 offset;
layout(location = 1) out vec3 normal;
layout(location = 2) out vec2 spot;
layout(location = 3) flat out vec4 paint;

void main() {
  vec3 local = fitted_vertex();
  offset = placed(local);
  normal = rotate(item_rotation, fitted_normal());
  spot = vec4(local, 1) * mat2x4(item_across, item_down);
  paint = item_paint;
  gl_Position = project(offset);
}
