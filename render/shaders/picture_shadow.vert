#version 460
#include "scene.glsl"
#include "instance.glsl"

layout(location = 0) out vec2 spot;

void main() {
  vec3 local = fitted_vertex();
  spot = vec4(local, 1) * mat2x4(item_across, item_down);
  gl_Position = vec4(in_cascade(along_sun(placed(local)), scene.cascades[pass.part]), 1);
}
