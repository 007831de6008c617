// Patterns that make edges, motion and spin visible. Each gives a factor for the colour.
// `blur` is how far the position changes over one pixel; patterns are averaged over it, so they never flicker.

const float marking_edges = 0;
const float marking_octants = 1;
const float marking_bands = 2;
const float marking_quarters = 3;
const float marking_creases = 4;

// How much of a pixel lies within `width` of a line.
vec3 line_cover(vec3 gap, vec3 width, vec3 blur) {
  return max(min(gap + 0.5 * blur, width) - max(gap - 0.5 * blur, -width), 0) / blur;
}

float edges(vec3 place, vec3 face, vec3 half_size, vec3 blur) {
  vec3 gap = half_size - abs(place);
  vec3 sides = half_size + 1e9 * abs(face);
  float narrowest = min(min(sides.x, sides.y), min(sides.z, 1 + 0.1 * min(half_size.x, min(half_size.y, half_size.z))));
  // At least most of a pixel wide, as long as the face has room for that.
  vec3 width = clamp(0.7 * blur, 0.03 * narrowest, 0.12 * narrowest);
  vec3 shade = 0.5 * line_cover(gap, width, blur) + 0.16 * clamp(1 - gap / (0.3 * narrowest), 0, 1);
  shade *= 1 - abs(face);
  return 1 - max(shade.x, max(shade.y, shade.z));
}

// From -1 to 1. A triangle wave is the integral of a square one, so its difference is the average.
float checker(vec2 place, vec2 blur) {
  blur = max(blur, 0.004);
  vec2 wave = (abs(fract(0.5 * place - 0.25 * blur) - 0.5) - abs(fract(0.5 * place + 0.25 * blur) - 0.5)) * 2 / blur;
  wave *= clamp(1.5 - 2 * blur, 0, 1);
  return wave.x * wave.y;
}

// Tiles ten times the size take over where the small ones grow too fine to see.
float tiles(vec2 place, vec2 blur) { return 1 + 0.05 * checker(place, blur) + 0.02 * checker(0.1 * place, 0.1 * blur); }

float octants(vec3 place, vec3 blur) {
  vec3 side = clamp(2 * place / blur, -1, 1);
  return 0.76 + 0.3 * side.x * side.y * side.z;
}

// Lines are at least most of a pixel wide, until that is four times too much.
float creases(vec3 gap, float width, vec3 blur) {
  vec3 cover = line_cover(gap, clamp(0.7 * blur, width, 4 * width), blur);
  return 1 - 0.5 * max(cover.x, max(cover.y, cover.z));
}

float quarters(vec2 place, vec2 blur) {
  vec2 side = clamp(2 * place / blur, -1, 1);
  return 0.85 + 0.21 * side.x * side.y;
}

// Faint contour lines take over from tiles on steep ground. They fade where they crowd.
float contours(float height, float blur, float slope) {
  float gap = abs(fract(height) - 0.5);
  return 1 - 0.2 * clamp(1.2 - gap / blur, 0, 1) * clamp(1 - 5 * blur, 0, 1) * smoothstep(0.5, 0.8, slope);
}

// A ring at each end of the straight part, and a stripe between them on either side.
float bands(vec3 place, float radius, float stretch, vec3 blur) {
  float past_end = abs(place.y) - stretch;
  vec3 cover = line_cover(vec3(abs(place.x), abs(past_end), 0), vec3(0.12 * radius), blur);
  return 1 - 0.5 * max(cover.y, past_end < 0 ? cover.x : 0);
}
