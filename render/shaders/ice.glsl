// Plates of ice with white cracks between them.

vec2 scatter(vec2 cell) {
  uvec2 bits = uvec2(ivec2(cell) + 4096) * uvec2(1597334673u, 3812015801u);
  return vec2(((bits.x ^ bits.y) * uvec2(2654435761u, 2246822519u)) >> 16) / 65536;
}

// The colour and the cover, from Worley's cellular noise. `place` and `blur` are in plates.
vec4 ice(vec2 place, float blur) {
  place += 0.035 * sin(7 * place.yx) + 0.012 * sin(23 * place.yx);
  float nearest = 9;
  float second = 9;
  float frost = 0;
  // A software renderer runs straight code even in a branch that no pixel takes, but leaves a loop at once.
  [[dont_unroll]] for (int index = 0; index < 9; ++index) {
    vec2 cell = floor(place) + vec2(index % 3, index / 3) - 1;
    vec2 chance = scatter(cell);
    float gap = distance(place, cell + chance);
    second = min(second, max(nearest, gap));
    frost = gap < nearest ? chance.x : frost;
    nearest = min(nearest, gap);
  }
  float sharp = clamp(1 - 4 * blur, 0, 1);
  float crack = sharp * (0.8 * clamp(1 - (second - nearest) / (0.012 + 1.5 * blur), 0, 1) + 0.2 * nearest);
  frost = mix(0.5, frost, sharp);
  return mix(mix(vec4(0.42, 0.6, 0.7, 0.8), vec4(0.5, 0.66, 0.74, 0.86), frost), vec4(0.85, 0.9, 0.95, 0.97), crack);
}
