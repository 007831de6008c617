layout(set = 0, binding = 1) uniform sampler2DShadow shadow_atlas;

// The outer part of each cascade fades into the next, and its very edge is left for the filter.
const float fade_start = 0.85;
const float fade_end = 0.98;

float filtered_sunlight(vec3 place, uint cascade) {
  float texel = 0.5 / scene.shadow_texels;
  vec2 centre = 0.25 * place.xy + 0.25 + 0.5 * vec2(cascade & 1, cascade >> 1);
  vec2 corner = centre - 0.5 * texel * (scene.shadow_taps - 1);
  float sum = 0;
  for (uint row = 0; row < scene.shadow_taps; ++row) {
    for (uint column = 0; column < scene.shadow_taps; ++column) {
      sum += textureLod(shadow_atlas, vec3(corner + texel * vec2(column, row), place.z), 0);
    }
  }
  return sum / (scene.shadow_taps * scene.shadow_taps);
}

// From 0 in full shadow to 1.
float sunlight(vec3 offset, vec3 normal) {
  vec3 sun_place = along_sun(offset);
  // Stepping off the surface, by more the more it slopes, keeps it from shading itself.
  vec3 sun_normal = along_sun(normal);
  vec3 step_off = sun_normal * (0.3 + 0.5 * scene.shadow_taps * length(sun_normal.xy)) * 2 / scene.shadow_texels;
  float shade = 0;
  float undecided = sun_normal.z < 0 ? 1 : 0;
  for (uint cascade = 0; cascade < cascade_count && undecided > 0; ++cascade) {
    vec3 place = in_cascade(sun_place + step_off / scene.cascades[cascade].w, scene.cascades[cascade]);
    float outwards = max(max(abs(place.x), abs(place.y)), abs(2 * place.z - 1));
    float share = undecided * clamp((fade_end - outwards) / (fade_end - fade_start), 0, 1);
    if (share > 0) {
      shade += share * (1 - filtered_sunlight(place, cascade));
      undecided -= share;
    }
  }
  return 1 - shade;
}
