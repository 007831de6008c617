// The colours of the sun and sky, in linear light.

const vec3 sun_colour = vec3(1.12, 1.0, 0.82);
const vec3 zenith_colour = vec3(0.13, 0.33, 0.82);
const vec3 horizon_colour = vec3(0.72, 0.83, 0.98);
const vec3 abyss_colour = vec3(0.27, 0.36, 0.5);

// `height` is the y of a unit direction.
vec3 sky_colour(float height) {
  float rest = 1 - abs(height);
  rest *= rest;
  return mix(height > 0 ? zenith_colour : abyss_colour, horizon_colour, rest * rest);
}

// Rolls highlights off, and encodes. A square root stands in for the sRGB curve, as in palette.cpp.
vec4 develop(vec3 light) {
  const float knee = 0.6;
  vec3 excess = max(light - knee, 0);
  return vec4(sqrt(max(light - excess + excess / (1 + excess / (1 - knee)), 0)), 1);
}
