// The shape of water, and what it does to light.

const float pi = 3.14159265;
// How fast each colour fades, for a murk of 1, and the colour that takes its place.
const vec3 absorption = vec3(1, 0.42, 0.3);
const vec3 deep_colour = vec3(0.015, 0.15, 0.27);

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

// What is left of light on its way from `offset` to the camera. The surface is taken to run straight between the
// two ends of the path, which is exact where it meets a body.
vec3 through_water(vec3 light, vec3 offset) {
  for (int index = 0; index < pool_count; ++index) {
    Pool pool = pools[index];
    vec3 per_metre = 1 / (offset + 1e-12);
    vec3 to_low = pool.low.xyz * per_metre;
    vec3 to_high = vec3(pool.high.x, 1e9, pool.high.z) * per_metre;
    vec3 enters = min(to_low, to_high);
    vec3 leaves = max(to_low, to_high);
    float enter = max(max(enters.x, enters.y), max(enters.z, 0));
    float leave = min(min(leaves.x, leaves.y), min(leaves.z, 1));
    if (enter < leave) {
      float near_depth = pool.high.y + pool.high.w - enter * offset.y;
      // Waves fade with distance as they do on the surface's mesh.
      float blur = leave * length(offset) / 80;
      float far_depth = pool.high.y + waves_at(pool.waves, leave * offset.xz, blur).z - leave * offset.y;
      float wet = (max(near_depth, 0) + max(far_depth, 0)) / (abs(near_depth) + abs(far_depth) + 1e-9);
      float murk = wet * (leave - enter) * length(offset) * pool.low.w;
      // The first few centimetres count for more, so that a waterline shows.
      murk += min(25 * murk, 0.55);
      float dry = near_depth < 0 ? mix(leave, enter, wet) : enter;
      light = mix(through_haze(deep_colour, dry * offset), light, exp(-murk * absorption));
    }
  }
  return light;
}
