// The colours of the sun and sky, in linear light.

const vec3 sun_colour = vec3(1.3, 1.14, 0.88);
const vec3 zenith_colour = vec3(0.11, 0.32, 0.9);
const vec3 horizon_colour = vec3(0.62, 0.82, 1.25);
const vec3 abyss_colour = vec3(0.2, 0.32, 0.54);
const vec3 light_from_above = vec3(0.34, 0.41, 0.54);
const vec3 light_from_below = vec3(0.36, 0.32, 0.27);

// `height` is the y of a unit direction.
vec3 sky_colour(float height) {
  float rest = 1 - abs(height);
  rest *= rest;
  return mix(height > 0 ? zenith_colour : abyss_colour, horizon_colour, rest * rest);
}

vec3 through_haze(vec3 light, vec3 offset) {
  float haze = length(offset) / (length(offset) + scene.haze_distance);
  return mix(light, horizon_colour, haze * haze * (3 - 2 * haze));
}

// Rolls highlights off, and encodes. A square root stands in for the sRGB curve, as in palette.cpp.
vec4 develop(vec3 light) {
  const float knee = 0.6;
  vec3 excess = max(light - knee, 0);
  return vec4(sqrt(max(light - excess + excess / (1 + excess / (1 - knee)), 0)), 1);
}
