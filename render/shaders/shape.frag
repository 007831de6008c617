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

// Steep land is barer than level land.
const vec3 cliff_tint = vec3(1.3, 0.84, 0.9);

// From the nearer rim of a cylinder or cone.
float rim_gap(vec3 face) {
  float radius = fitting.x * (1 + pattern.w * sign(local.y));
  return abs(face.y) > 0.9999 ? radius - length(local.xz) : (fitting.y - abs(local.y)) / length(face.xz);
}

vec3 marking() {
  vec3 blur = max(fwidth(local), 1e-6);
  vec3 gap_blur = max(fwidth(gaps), 1e-6);
  float kind = pattern.x;
  float tile = pattern.y;
  if (kind == marking_octants || kind == marking_bands) {
    return vec3(kind == marking_octants ? octants(local, blur) : bands(local, fitting.x, fitting.w, blur));
  }
  vec3 face = normalize(gl_FrontFacing ? local_normal : -local_normal);
  float shade = tile > 0 ? mix(1, tiles(local.xz / tile, blur.xz / tile), smoothstep(0.3, 0.6, face.y)) : 1;
  if (kind == marking_edges) {
    return vec3(shade * edges(local, round(face), fitting.xyz, blur));
  }
  if (kind == marking_quarters) {
    shade *= tile > 0 ? 1 : quarters(local.xz, blur.xz);
    return vec3(shade * creases(vec3(rim_gap(face)), pattern.z, vec3(0.7 * length(blur))));
  }
  if (kind == marking_creases) {
    return vec3(shade * creases(gaps, pattern.z, gap_blur));
  }
  shade *= tile > 0 ? contours(local.y / tile, blur.y / tile, length(face.xz)) : 1;
  return shade * mix(cliff_tint, vec3(1), smoothstep(0.65, 0.92, abs(face.y)));
}

void main() {
  vec3 colour = paint.rgb * marking();
  float gloss = paint.a;
  float range = length(offset);
  vec3 sight = offset / range;
  vec3 facing = normalize(gl_FrontFacing ? normal : -normal);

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
