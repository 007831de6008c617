#version 460
#include "scene.glsl"
#include "noise.glsl"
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
  float glare = 0.0012 / (dot(from_sun, from_sun) + 0.0001);
  vec3 light = cloudy_sky(direction, 2 * quality) + glare * (1 + glare) * scene.sun_colour;
  pixel = in_diagram() ? paper : develop(through_water(light, far_away * direction, 0));
}
