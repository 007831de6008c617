#version 460
#include "instance.glsl"
#include "scene.glsl"

layout(location = 8) in vec4 item_across;
layout(location = 9) in vec4 item_down;

layout(location = 0) out vec3 offset;
layout(location = 1) out vec3 normal;
layout(location = 2) out vec2 spot;
layout(location = 3) flat out vec4 paint;

void main() {
  vec3 local = fit(vertex, item_fitting, item_details.x);
  offset = item_centre.xyz + rotate(item_rotation, local);
  normal = rotate(item_rotation, fitted_normal());
  spot = vec4(local, 1) * mat2x4(item_across, item_down);
  paint = item_paint;
  gl_Position = project(offset);
}
