#version 460
#include "instance.glsl"
#include "scene.glsl"

layout(location = 8) in vec4 item_across;
layout(location = 9) in vec4 item_down;
layout(location = 0) out vec2 spot;

layout(push_constant) uniform Pass { uint cascade; };

void main() {
  vec3 local = fit(vertex, item_fitting, item_details.x);
  spot = vec4(local, 1) * mat2x4(item_across, item_down);
  gl_Position = vec4(in_cascade(along_sun(item_centre.xyz + rotate(item_rotation, local)), scene.cascades[cascade]), 1);
}
