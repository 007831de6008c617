// The shape of water, and what it does to light.

// How fast each colour fades, for a murk of 1, and the colour that takes its place.
const vec3 absorption = vec3(1.25, 0.42, 0.34);
const vec3 deep_colour = vec3(0.008, 0.115, 0.19);

// Waves too short for samples that are this many radians apart fade out.
float resolved(float angle) { return 1 - smoothstep(1.3, 2.6, angle); }

// Water::height_at, above the calm surface, in z; its slopes along x and z, in x and y. Samples are `blur` apart.
vec3 waves_at(ivec3 span, vec2 place, float blur) {
  vec3 sum = vec3(0);
  for (int index = span.x; index < span.y; ++index) {
    vec4 swell = waves[index];
    float angle = dot(swell.xy, place) + swell.z;
    sum += swell.w * resolved(length(swell.xy) * blur) * vec3(swell.xy * cos(angle), sin(angle));
  }
  for (int index = span.y; index < span.z; index += 2) {
    vec4 ripple = waves[index];
    vec2 outwards = place - ripple.xy;
    float gap = max(length(outwards), 1e-6);
    float across = clamp((gap - ripple.z) * ripple.w, -1, 1);
    float sine = sin(pi * across);
    float taper = 1 - across * across;
    float slope = ripple.w * (pi * cos(pi * across) * taper - 2 * across * sine);
    sum += waves[index + 1].x * resolved(pi * ripple.w * blur) * vec3(outwards * (slope / gap), sine * taper);
  }
  return sum;
}

// Radians along the first swell and across it. Whole multiples of the first keep in step when its phase wraps.
vec2 on_swell(Pool pool, vec2 place) {
  vec4 swell = waves[pool.waves.x];
  return vec2(dot(swell.xy, place) + swell.z, dot(vec2(-swell.y, swell.x), place - pool.low.xz));
}

// The net of light that waves focus on what is under them, as a factor.
float caustics(Pool pool, vec3 offset, float depth) {
  vec2 angles = on_swell(pool, offset.xz + scene.sun_forward.xz * (0.7 * depth / scene.sun_forward.y));
  vec3 bent = angles.x * vec3(5, -3, -2) + angles.y * vec3(1.3, 4.1, -5.2);
  vec3 swing = sin(bent + 1.3 * sin(bent.yzx - 2 * angles.x));
  float net = max(1 - 0.8 * abs(swing.x + swing.y + swing.z), 0);
  float pixel = length(offset) * scene.up.w / scene.scene_size.y;
  float strength = clamp(3 * depth, 0, 1) * resolved(60 * length(waves[pool.waves.x].xy) * pixel);
  return pool.waves.x < pool.waves.y ? 1 + strength * (0.9 * net * net * net - 0.15) : 1;
}

// What is left of light on its way from `offset` to the camera. The surface is taken to run straight between the
// two ends of the path, which is exact where it meets a body. `sun` is the share of the sun that shines there.
vec3 through_water(vec3 light, vec3 offset, float sun) {
  if (!has_water) {
    return light;
  }
  vec3 per_metre = 1 / (offset + 1e-12);
  int index = 0;
  // The test stands last, so that a software renderer goes round no more often than it has to.
  do {
    Pool pool = pools[index];
    vec3 to_low = pool.low.xyz * per_metre;
    vec3 to_high = vec3(pool.high.x, 1e9, pool.high.z) * per_metre;
    float enter = max(largest(min(to_low, to_high)), 0);
    float leave = min(smallest(max(to_low, to_high)), 1);
    if (enter < leave && pass.mirror == 0) {
      float near_depth = pool.high.y + pool.high.w - enter * offset.y;
      // Waves fade with distance as they do on the surface's mesh.
      float blur = leave * length(offset) / 80;
      float far_depth = pool.high.y + waves_at(pool.waves, leave * offset.xz, blur).z - leave * offset.y;
      float wet = (max(near_depth, 0) + max(far_depth, 0)) / (abs(near_depth) + abs(far_depth) + 1e-9);
      float murk = wet * (leave - enter) * length(offset) * pool.low.w;
      // The first few centimetres count for more, so that a waterline shows.
      murk += min(25 * murk, 0.55);
      if (quality > low && leave > 0.999) {
        light *= mix(1, caustics(pool, offset, far_depth), sun);
      }
      float dry = near_depth < 0 ? mix(leave, enter, wet) : enter;
      light = mix(through_haze(scene.daylight * deep_colour, dry * offset), light, exp(-murk * absorption));
    }
  } while (++index < pool_count);
  return light;
}
