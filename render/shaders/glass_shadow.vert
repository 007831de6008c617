#version 460
#include "scene.glsl"
#include "instance.glsl"

layout(location = 0) flat out float thickness;

void main() {
  thickness = 2 * smallest(item_extent.xyz);
  gl_Position = vec4(in_cascade(along_sun(placed(fitted_vertex())), scene.cascades[pass.part]), 1);
}
