#version 460
#include "scene.glsl"
#include "noise.glsl"
#include "daylight.glsl"
#include "surroundings.glsl"
#include "water.glsl"

// Along one side of a tile.
layout(constant_id = 3) const int cells = 32;
// As in water_tiles.cpp.
const float split_distance = 2.5;

layout(location = 0) in vec4 corners;  // From x, z to x, z.
layout(location = 1) in vec4 tile;     // pool, size, and 1 for a side

layout(location = 0) out vec3 offset;
layout(location = 1) flat out vec4 face;  // xyz: the normal, were it calm; w: pool

vec2 place_of(vec2 grid) { return corners.xy * (1 - grid / cells) + corners.zw * (grid / cells); }

// Odd vertices slide onto even ones as a tile nears the distance where its parent takes over, so no cracks open.
// This is Strugar's continuous distance-dependent level of detail. A side hangs from one edge of such a tile.
void main() {
  Pool pool = pools[int(tile.x)];
  bool is_side = tile.z > 0;
  ivec2 cell = ivec2(gl_VertexIndex % (cells + 1), gl_VertexIndex / (cells + 1));
  vec2 grid = is_side ? cell.xx : cell;
  float range = length(vec3(place_of(grid), pool.high.y));
  float slide = clamp((range / tile.y - (split_distance + 1.5)) / (split_distance - 1.6), 0, 1);
  // Even vertices are even from either end of an edge, but only one way along it agrees with the tile's.
  vec2 way = is_side && any(lessThan(corners.zw, corners.xy)) ? vec2(1) : vec2(-1);
  vec2 place = place_of(grid + way * mod(grid, 2) * slide);

  float blur = length(vec3(place, pool.high.y)) / (split_distance * cells);
  float height = max(pool.high.y + waves_at(pool.waves, place, blur).z, pool.low.y);
  offset = vec3(place.x, is_side && cell.y > 0 ? pool.low.y : height, place.y);
  vec2 along = sign(corners.zw - corners.xy);
  face = vec4(is_side ? vec3(-along.y, 0, along.x) : vec3(0, 1, 0), tile.x);
  gl_Position = project_behind(offset);
}
