#version 460
#include "daylight.glsl"
#include "scene.glsl"

layout(location = 0) in vec3 sight;
layout(location = 0) out vec4 pixel;

void main() {
  vec3 direction = normalize(sight);
  vec3 from_sun = direction + scene.sun_forward.xyz;
  float glow = 0.004 / (dot(from_sun, from_sun) + 0.0004);
  pixel = develop(sky_colour(direction.y) + glow * sun_colour);
}
