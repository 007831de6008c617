#version 460
#include "scene.glsl"
#include "sprite.glsl"

layout(location = 0) in vec4 ball;  // w: radius
layout(location = 1) in vec4 sprite_colour;
layout(location = 2) in vec4 sprite_style;

layout(location = 0) out vec2 spot;
layout(location = 1) flat out vec4 colour;
layout(location = 2) flat out vec2 style;

// A ring lies level. The others face the camera, at the depth of their ball's near side so that floors do not cut them.
void main() {
  int corner = gl_VertexIndex < 3 ? gl_VertexIndex : gl_VertexIndex - 2;
  spot = 2 * vec2(corner & 1, corner >> 1) - 1;
  colour = sprite_colour;
  style = sprite_style.xy;
  bool level = style.x == form_ring;
  vec3 corner_way = level ? vec3(spot.x, 0, spot.y) : spot.x * scene.right.xyz + spot.y * scene.up.xyz;
  gl_Position = project(ball.xyz + ball.w * corner_way);
  gl_Position.z *= level ? 1.002 : gl_Position.w / max(gl_Position.w - 0.7 * ball.w, 0.3 * gl_Position.w);
}
