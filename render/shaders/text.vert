#version 460
#include "scene.glsl"

layout(location = 0) in vec4 area;  // Left, top, right and bottom, in pixels.
layout(location = 1) in vec4 patch_colour;
layout(location = 0) flat out vec4 colour;

// Vertices 0, 1, 2 and 1, 2, 3 of the rectangle.
void main() {
  int corner = gl_VertexIndex < 3 ? gl_VertexIndex : gl_VertexIndex - 2;
  vec2 place = mix(area.xy, area.zw, vec2(corner & 1, corner >> 1));
  colour = patch_colour;
  gl_Position = vec4(2 * place / scene.picture_size - 1, 0, 1);
}
