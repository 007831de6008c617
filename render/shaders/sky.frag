#version 460
#include "scene.glsl"
#include "daylight.glsl"
#include "surroundings.glsl"
#include "water.glsl"

layout(location = 0) in vec3 sight;
layout(location = 0) out vec4 pixel;

const vec4 paper = vec4(0.965, 0.957, 0.933, 1);
// Past the end of any water.
const float far_away = 1e5;

void main() {
  vec3 direction = normalize(sight);
  vec3 from_sun = direction + scene.sun_forward.xyz;
  float glow = 0.004 / (dot(from_sun, from_sun) + 0.0004);
  vec3 light = through_water(sky_colour(direction.y) + glow * sun_colour, far_away * direction);
  pixel = in_diagram() ? paper : develop(light);
}
