// Plates of ice, with white cracks between them that reach down into the sheet.

struct Ice {
  vec4 film;  // Its colour, and how much it hides.
  vec2 slope;
  float gloss;
};

// From Worley's cellular noise: the gap to the edge of a plate, and two chances of that plate. `place` is in plates.
vec3 plate_at(vec2 place) {
  place += 0.03 * sin(7 * place.yx) + 0.008 * sin(29 * place.yx);
  float nearest = 9;
  float second = 9;
  vec2 own = vec2(0);
  // Points keep to the middle of their cells, so the four nearest cells are enough.
  [[unroll]] for (int index = 0; index < 4; ++index) {
    vec2 cell = floor(place - 0.5) + vec2(index & 1, index >> 1);
    vec4 chance = chances(cell);
    float gap = distance(place, cell + 0.22 + 0.56 * chance.xy);
    second = min(second, max(nearest, gap));
    own = gap < nearest ? chance.zw : own;
    nearest = min(nearest, gap);
  }
  return vec3(second - nearest, own);
}

Ice ice_at(Pool pool, vec3 offset, bool on_top, float blur) {
  vec3 from_corner = offset - pool.low.xyz;
  vec2 extent = pool.high.xz - pool.low.xz;
  float floe = min(0.3 * min(extent.x, extent.y), 2.5);
  vec2 place = mat2(0.8, 0.6, -0.6, 0.8) * (on_top ? from_corner.xz : vec2(from_corner.x + from_corner.z, from_corner.y));
  place /= floe;
  blur /= floe;
  float sharp = clamp(1 - 4 * blur, 0, 1);
  vec3 plate = plate_at(place);
  float crack = clamp(1 - plate.x / (0.006 + 1.2 * blur), 0, 1) * (0.25 + 0.6 * plate.y);
  float frost = 0.5 * noise(0.9 * place) + 0.25 * noise(3.7 * place) * sharp;
  if (quality > low) {
    // The same cracks again, a little way down.
    vec2 sunk = mat2(0.8, 0.6, -0.6, 0.8) * normalize(offset).xz * 0.05;
    crack = max(crack, 0.3 * clamp(1 - plate_at(place + sunk).x / (0.06 + blur), 0, 1));
    frost += 0.14 * noise(17 * place) * sharpness(17 * blur) + 0.1 * noise(70 * place) * sharpness(70 * blur);
  }
  float white = max(sharp * crack, 0.75 * smoothstep(-0.1, 0.8, frost));
  return Ice(mix(vec4(0.33, 0.54, 0.68, 0.82), vec4(0.75, 0.83, 0.9, 0.97), white), 0.02 * sharp * (plate.yz - 0.5),
             0.92 - 0.45 * white);
}
