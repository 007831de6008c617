// Chance that depends on a place alone.

vec4 chances(uvec4 bits) { return vec4(ivec4(((bits ^ (bits >> 15)) * 2246822519u) >> 8)) / 16777216; }

// Four numbers from 0 to 1.
vec4 chances(vec2 cell) {
  uvec2 bits = uvec2(ivec2(cell)) * uvec2(1597334673u, 3812015801u);
  return chances((bits.x ^ bits.y) + uvec4(1, 2, 3, 4) * 2654435761u);
}

// Value noise, from -1 to 1.
float noise(vec3 place) {
  const uvec3 steps = uvec3(1597334673u, 3812015801u, 2798796415u);
  vec3 cell = floor(place);
  vec3 share = place - cell;
  share *= share * (3 - 2 * share);
  uvec3 from = uvec3(ivec3(cell)) * steps;
  uvec3 to = from + steps;
  uvec4 square = uvec4(from.x, to.x, from.x, to.x) ^ uvec4(from.yy, to.yy);
  vec4 corners = mix(chances(square ^ from.z), chances(square ^ to.z), share.z);
  vec2 ends = mix(corners.xy, corners.zw, share.y);
  return 2 * mix(ends.x, ends.y, share.x) - 1;
}

float noise(vec2 place) {
  const uvec2 steps = uvec2(1597334673u, 3812015801u);
  vec2 cell = floor(place);
  vec2 share = place - cell;
  share *= share * (3 - 2 * share);
  uvec2 from = uvec2(ivec2(cell)) * steps;
  uvec2 to = from + steps;
  vec4 corners = chances(uvec4(from.x, to.x, from.x, to.x) ^ uvec4(from.yy, to.yy));
  vec2 ends = mix(corners.xy, corners.zw, share.y);
  return 2 * mix(ends.x, ends.y, share.x) - 1;
}

// From 1 to 0 as a pixel grows to the size of a pattern's cells.
float sharpness(float cells_per_pixel) { return clamp(1.4 - 1.6 * cells_per_pixel, 0, 1); }

// Jimenez's interleaved gradient noise, from 0 to 1.
float dither(vec2 pixel) { return fract(52.9829189 * fract(dot(pixel, vec2(0.06711056, 0.00583715)))); }
