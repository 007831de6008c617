// Picks and places an item's markings, from what shape.vert hands over.
#define DIRECTION in
#include "markings.glsl"
#include "surface.glsl"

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

vec3 facing() { return normalize(gl_FrontFacing ? normal : -normal); }
