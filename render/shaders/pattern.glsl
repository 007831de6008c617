// Picks and places an item's markings, from what shape.vert hands over.
#define DIRECTION in
#include "markings.glsl"
#include "placement.glsl"
#include "surface.glsl"

// Steep land is barer than level land.
const vec3 cliff_tint = vec3(1.3, 0.84, 0.9);

bool is_scenery() { return extent.w >= 1; }
bool is_ball() { return pattern.x == marking_octants || pattern.x == marking_bands; }
// The unit normal of the side that is seen, in the item's own frame.
vec3 seen_face() { return normalize(gl_FrontFacing ? local_normal : -local_normal); }

// From the nearer rim of a cylinder or cone.
float rim_gap(vec3 face) {
  float radius = fitting.x * (1 + pattern.w * sign(local.y));
  return abs(face.y) > 0.9999 ? radius - length(local.xz) : (fitting.y - abs(local.y)) / length(face.xz);
}

// The factor for lines along edges. As on a box, they grow with the narrower side of the largest face, up to a limit.
float outline(vec3 face, vec3 blur) {
  float median = extent.x + extent.y + extent.z - largest(extent.xyz) - smallest(extent.xyz);
  bool is_drum = pattern.x == marking_quarters;
  float crease = creases(is_drum ? vec3(rim_gap(face)) : gaps.xyz, 0.025 * min(median, 1),
                         is_drum ? vec3(0.7 * length(blur)) : max(fwidth(gaps.xyz), 1e-6));
  float edge = edges(local, round(face), fitting.xyz, blur);
  return pattern.x == marking_edges ? edge : (is_drum || pattern.x == marking_creases ? crease : 1);
}

// The factor that shows a round shape's spin.
float spin_marks(vec3 blur) {
  float ball = pattern.x == marking_octants ? octants(local, blur) : bands(local, fitting.x, fitting.w, blur);
  return is_ball() ? ball : (pattern.x == marking_quarters ? quarters(local.xz, blur.xz) : 1);
}

// The factor for a floor's tiles, and for the contours and cliffs of land.
vec3 ground_marks(vec3 face, vec3 blur) {
  float tile = max(pattern.y, 1e-6);
  float shade = mix(1, tiles(local.xz / tile, blur.xz / tile), smoothstep(0.3, 0.6, face.y));
  bool is_land = pattern.x > marking_creases;
  shade *= is_land ? contours(local.y / tile, blur.y / tile, length(face.xz)) : 1;
  return (pattern.y > 0 ? shade : 1) * mix(cliff_tint, vec3(1), is_land ? smoothstep(0.65, 0.92, abs(face.y)) : 1);
}
