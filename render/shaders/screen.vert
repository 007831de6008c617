#version 460
#include "scene.glsl"

// The line of sight, one unit long along the camera's axis.
layout(location = 0) out vec3 sight;
layout(location = 1) out vec2 spot;

// One triangle that covers the picture, infinitely far away.
void main() {
  vec2 corner = vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1) * 4 - 1;
  sight = scene.forward.xyz + corner.x * scene.right.w * scene.right.xyz - corner.y * scene.up.w * scene.up.xyz;
  spot = 0.5 + 0.5 * corner;
  gl_Position = vec4(corner, 0, 1);
}
