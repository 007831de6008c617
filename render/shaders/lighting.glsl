// How a surface looks in the light of the sun, the sky and the lamps.
#extension GL_EXT_control_flow_attributes : require
#include "scene.glsl"
#include "daylight.glsl"
#include "shadows.glsl"
#include "surroundings.glsl"
#include "water.glsl"

vec3 lamplight(vec3 offset, vec3 facing) {
  vec3 sum = vec3(0);
  for (int index = 0; index < lamp_count; ++index) {
    vec3 way = lamps[index].place.xyz - offset;
    float gap = max(length(way), 1e-6);
    float fade = max(1 - gap * lamps[index].place.w, 0);
    sum += lamps[index].colour.rgb * (fade * fade * max(dot(way, facing) / gap, 0));
  }
  return sum;
}

// 0 head on, and 1 at a glance: the shape of Schlick's approximation to Fresnel's reflection.
float glance(vec3 offset, vec3 facing) {
  float rest = max(1 - abs(dot(normalize(offset), facing)), 0);
  return rest * rest * rest;
}

// The light that leaves a surface towards the camera.
vec3 lit(vec3 colour, float gloss, vec3 offset, vec3 facing) {
  vec3 sun = sun_colour * max(-dot(facing, scene.sun_forward.xyz), 0) * sunlight(offset, facing);
  // Sides differ a little even in shade, so that a box keeps its form there.
  vec3 ambient = mix(light_from_below, light_from_above, 0.5 + 0.5 * facing.y) * (1 + 0.15 * facing.x);
  vec3 light = colour * (sun + ambient + lamplight(offset, facing));

  // Schlick's approximation for the highlight.
  vec3 mirrored = reflect(normalize(offset), facing);
  float alignment = clamp(-dot(mirrored, scene.sun_forward.xyz), 0, 1);
  float highlight = alignment / mix(10 + 50 * gloss, 1, alignment);
  light += sun * (1.2 * gloss * highlight * highlight);
  return mix(light, sky_colour(mirrored.y), gloss * (0.05 + 0.4 * glance(offset, facing)));
}

// The pixel for light that leaves `offset`.
vec4 seen(vec3 light, vec3 offset) { return develop(through_haze(through_water(light, offset), offset)); }
