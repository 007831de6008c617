#version 460
#include "scene.glsl"
#include "indirect.glsl"
#include "sprite.glsl"

layout(location = 0) in vec4 ball;  // w: radius
layout(location = 1) in vec4 sprite_colour;
layout(location = 2) in vec4 trail;  // w: form, plus a chance

layout(location = 0) out vec2 spot;
layout(location = 1) flat out vec4 colour;
layout(location = 2) flat out vec2 style;

// A ring lies level. The others face the camera, at the depth of their ball's near side so that floors do not cut them.
void main() {
  int corner = gl_VertexIndex < 3 ? gl_VertexIndex : gl_VertexIndex - 2;
  spot = 2 * vec2(corner & 1, corner >> 1) - 1;
  style = vec2(floor(trail.w), 50 * fract(trail.w));
  float daylight = ambience_at(ball.xyz, vec3(0, 1, 0), 0).openness * scene.daylight.g;
  colour = sprite_colour * vec4(vec3(style.x > form_flame ? sqrt(mix(0.25, 1, daylight)) : 1), 1);

  vec2 streak = vec2(dot(trail.xyz, scene.right.xyz), dot(trail.xyz, scene.up.xyz));
  vec2 along = length(streak) > 0 ? normalize(streak) : vec2(1, 0);
  vec2 flat_way = spot.x * (streak + ball.w * along) + spot.y * ball.w * vec2(-along.y, along.x);
  bool level = style.x == form_ring;
  vec3 corner_way = level ? ball.w * vec3(spot.x, 0, spot.y) : flat_way.x * scene.right.xyz + flat_way.y * scene.up.xyz;
  gl_Position = project(ball.xyz + corner_way);
  gl_Position.z *= level ? 1.002 : gl_Position.w / max(gl_Position.w - 0.7 * ball.w, 0.3 * gl_Position.w);
}
