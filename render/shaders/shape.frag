#version 460
#extension GL_EXT_control_flow_attributes : require
#define DIRECTION in
#include "daylight.glsl"
#include "markings.glsl"
#include "scene.glsl"
#include "shadows.glsl"
#include "surface.glsl"

layout(location = 0) out vec4 pixel;

const vec3 light_from_above = vec3(0.34, 0.41, 0.54);
const vec3 light_from_below = vec3(0.36, 0.32, 0.27);

float marking() {
  vec3 blur = max(fwidth(local), 1e-6);
  if (pattern.x == marking_edges) {
    float floor_shade = pattern.y > 0 ? tiles(local.xz / pattern.y, blur.xz / pattern.y) : 1;
    return floor_shade * edges(local, local_normal, fitting.xyz, blur);
  }
  return pattern.x == marking_octants ? octants(local, blur) : bands(local, fitting.x, fitting.w, blur);
}

void main() {
  vec3 colour = paint.rgb * marking();
  float gloss = paint.a;
  float range = length(offset);
  vec3 sight = offset / range;
  vec3 facing = normalize(normal);

  float towards_sun = -dot(facing, scene.sun_forward.xyz);
  vec3 sun = sun_colour * max(towards_sun, 0) * sunlight(offset, facing);
  // Sides differ a little even in shade, so that a box keeps its form there.
  vec3 ambient = mix(light_from_below, light_from_above, 0.5 + 0.5 * facing.y) * (1 + 0.15 * facing.x);
  vec3 light = colour * (sun + ambient);

  // Schlick's approximations, for the highlight and for the sky's reflection at a glance.
  vec3 mirrored = reflect(sight, facing);
  float alignment = clamp(-dot(mirrored, scene.sun_forward.xyz), 0, 1);
  float highlight = alignment / mix(10 + 50 * gloss, 1, alignment);
  light += sun * (1.2 * gloss * highlight * highlight);
  float glance = 1 - abs(dot(sight, facing));
  light = mix(light, sky_colour(mirrored.y), gloss * (0.05 + 0.4 * glance * glance * glance));

  float haze = range / (range + scene.haze_distance);
  pixel = develop(mix(light, horizon_colour, haze * haze * (3 - 2 * haze)));
}
