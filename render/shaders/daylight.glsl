// The sky and the haze in linear light, and the way from light to a pixel.

const vec3 zenith_colour = vec3(0.055, 0.2, 0.68);
const vec3 horizon_colour = vec3(0.62, 0.78, 1.05);
const vec3 abyss_colour = vec3(0.2, 0.32, 0.54);

// `height` is the y of a unit direction.
vec3 sky_colour(float height) {
  float rest = 1 - abs(height);
  float squared = rest * rest;
  return scene.daylight * mix(height > 0 ? zenith_colour : abyss_colour, horizon_colour, squared * squared * rest);
}

// With the glow about the sun, and a layer of clouds that are bright on the sun's side.
vec3 cloudy_sky(vec3 direction, int octaves) {
  vec3 from_sun = direction + scene.sun_forward.xyz;
  float nearness = 1 / (1 + 14 * dot(from_sun, from_sun));
  vec3 light = sky_colour(direction.y) + 0.3 * nearness * scene.sun_colour;
  vec2 place = 1.7 * direction.xz / (abs(direction.y) + 0.16) + vec2(3.3, 8.1);
  float broad = noise(place);
  float sunward = quality > low ? noise(place - 0.3 * scene.sun_forward.xz) - broad : 0;
  float density = broad;
  float weight = 1;
  [[unroll]] for (int octave = 1; octave < octaves; ++octave) {
    place = mat2(1.9, 1.3, -1.3, 1.9) * place + 0.6 * density;
    weight *= 0.5;
    density += weight * noise(place);
  }
  float cover = smoothstep(0.08, 0.9, density) * smoothstep(0.01, 0.16, direction.y);
  float shade = clamp(0.75 * (density - 0.45) + 1.1 * sunward, 0, 1);
  vec3 cloud = scene.daylight * mix(vec3(1.5, 1.42, 1.32), vec3(0.52, 0.58, 0.72), shade);
  return mix(light, cloud + nearness * scene.sun_colour, cover);
}

vec3 through_haze(vec3 light, vec3 offset) {
  float haze = length(offset) / (length(offset) + scene.haze_distance);
  return mix(light, scene.daylight * horizon_colour, haze * haze * (3 - 2 * haze));
}

// Tone mapping: light has no upper bound, and what is above the knee rolls off towards white. It comes before the
// samples of a pixel are averaged, so bright edges stay smooth. A square root stands in for sRGB, as in palette.cpp.
vec4 develop(vec3 light) {
  const float knee = 0.55;
  light = clamp(scene.exposure * light, 0, 1e4);
  light += 0.04 * max(largest(light) - 1, 0);
  vec3 excess = max(light - knee, 0);
  return vec4(sqrt(min(light, knee) + excess / (1 + excess / (1 - knee))), 1);
}
