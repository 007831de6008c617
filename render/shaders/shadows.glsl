layout(set = 0, binding = 1) uniform sampler2DShadow shadow_atlas;
// Along one side of the filter.
layout(constant_id = 0) const int shadow_taps = 3;

// The outer part of each cascade fades into the next, and its very edge is left for the filter.
const float fade_start = 0.85;
const float fade_end = 0.98;

// Jimenez's interleaved gradient noise, from 0 to 1.
float dither() { return fract(52.9829189 * fract(dot(gl_FragCoord.xy, vec2(0.06711056, 0.00583715)))); }

float filtered_sunlight(vec2 centre, float depth) {
  float texel = 0.5 / scene.shadow_texels;
  vec2 corner = centre - 0.5 * texel * (shadow_taps - 1);
  float sum = 0;
  for (int row = 0; row < shadow_taps; ++row) {
    for (int column = 0; column < shadow_taps; ++column) {
      sum += textureLod(shadow_atlas, vec3(corner + texel * vec2(column, row), depth), 0);
    }
  }
  return sum / (shadow_taps * shadow_taps);
}

float outwards(vec3 sun_place, vec4 cascade) {
  vec3 gap = abs(sun_place - cascade.xyz);
  return max(gap.x, max(gap.y, gap.z)) * cascade.w;
}

// From 0 in full shadow to 1.
float sunlight(vec3 offset, vec3 normal) {
  vec3 sun_place = along_sun(offset);

  // Take the finest cascade that holds the point. Dithering its rim costs half of what blending two would.
  float rim = mix(fade_start, fade_end, dither());
  vec4 cascade = scene.cascades[cascade_count - 1];
  vec2 quarter = vec2(1);
  [[unroll]] for (int index = cascade_count - 2; index >= 0; --index) {
    bool holds = outwards(sun_place, scene.cascades[index]) < rim;
    cascade = holds ? scene.cascades[index] : cascade;
    quarter = holds ? vec2(index & 1, index >> 1) : quarter;
  }
  float last_rim = outwards(sun_place, scene.cascades[cascade_count - 1]);
  float strength = clamp((fade_end - last_rim) / (fade_end - fade_start), 0, 1);

  // Stepping off the surface, by more the more it slopes, keeps it from shading itself.
  vec3 sun_normal = along_sun(normal);
  float texel = 2 / (scene.shadow_texels * cascade.w);
  vec3 place = in_cascade(sun_place + sun_normal * texel * (0.3 + 0.5 * shadow_taps * length(sun_normal.xy)), cascade);
  return mix(1, filtered_sunlight(0.25 * place.xy + 0.25 + 0.5 * quarter, place.z), strength);
}
