#version 460
#include "scene.glsl"

layout(location = 0) out vec3 sight;

// One triangle that covers the picture, infinitely far away.
void main() {
  vec2 corner = vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1) * 4 - 1;
  sight = scene.forward.xyz + corner.x * scene.right.w * scene.right.xyz - corner.y * scene.up.w * scene.up.xyz;
  gl_Position = vec4(corner, 0, 1);
}
