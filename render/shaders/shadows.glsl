// The sun's shadows.

layout(set = 0, binding = 1) uniform sampler2DShadow sun_shadows;

// The outer part of each cascade fades into the next, and its very edge is left for the filter.
const float fade_start = 0.85;
const float fade_end = 0.98;

float shadow_tap(sampler2DShadow map, vec2 spot, float depth) { return textureLod(map, vec3(spot, depth), 0); }

// A tent over 3 by 3 texels from four bilinear taps, after Castano. `place` is in texels, and `texel` is one's size.
// Both tents weigh odd and even texels alike, so the pattern that glass leaves in the map comes out as an even shade.
float narrow_tent(sampler2DShadow map, vec2 place, vec2 texel, float depth) {
  vec2 base = floor(place + 0.5);
  vec2 share = place + 0.5 - base;
  vec2 before = 3 - 2 * share;
  vec2 after = 1 + 2 * share;
  vec2 from = (base - 1.5 + (2 - share) / before) * texel;
  vec2 to = (base + 0.5 + share / after) * texel;
  return (before.y * (before.x * shadow_tap(map, from, depth) + after.x * shadow_tap(map, vec2(to.x, from.y), depth)) +
          after.y * (before.x * shadow_tap(map, vec2(from.x, to.y), depth) + after.x * shadow_tap(map, to, depth))) / 16;
}

// Over 5 by 5, from nine.
float wide_tent(sampler2DShadow map, vec2 place, vec2 texel, float depth) {
  vec2 base = floor(place + 0.5);
  vec2 share = place + 0.5 - base;
  vec2 weights[3] = {4 - 3 * share, vec2(7), 1 + 3 * share};
  vec2 shifts[3] = {(3 - 2 * share) / weights[0] - 2, (3 + share) / 7, share / weights[2] + 2};
  float sum = 0;
  [[unroll]] for (int index = 0; index < 9; ++index) {
    vec2 spot = (base - 0.5 + vec2(shifts[index % 3].x, shifts[index / 3].y)) * texel;
    sum += weights[index % 3].x * weights[index / 3].y * shadow_tap(map, spot, depth);
  }
  return sum / 144;
}

float outwards(vec3 sun_place, vec4 cascade) { return largest(abs(sun_place - cascade.xyz)) * cascade.w; }

// From 0 in full shadow to 1. `chance` is from 0 to 1, and differs between neighbouring pixels.
float sunlight(vec3 offset, vec3 normal, float chance, bool soft) {
  vec3 sun_place = along_sun(offset);

  // Take the finest cascade that holds the point. Dithering its rim costs half of what blending two would.
  float rim = mix(fade_start, fade_end, chance);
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
  float step_off = (0.3 + (soft ? 2.4 : 1.4) * length(sun_normal.xy)) * 2 / (scene.shadow_texels * cascade.w);
  vec3 place = in_cascade(sun_place + sun_normal * step_off, cascade);
  vec2 texels = (0.5 * place.xy + 0.5 + quarter) * scene.shadow_texels;
  vec2 texel = vec2(0.5 / scene.shadow_texels);
  return mix(1, soft ? wide_tent(sun_shadows, texels, texel, place.z) : narrow_tent(sun_shadows, texels, texel, place.z),
             strength);
}
