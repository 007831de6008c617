// The lamps and the water in view. The sizes are repeated in surroundings.hpp.

struct Lamp {
  vec4 place;        // w: one over the range
  vec3 colour;       // Linear, times the brightness.
  float first_tile;  // Of its six in the atlas of shadows.
};

struct Pool {
  vec4 low;     // w: its murk, per metre
  vec4 high;    // At the calm surface. w: the waves' rise nearest to the camera
  ivec3 waves;  // Where its swells start, where its ripples start, and where they end.
  float ice;    // Its thickness, or 0.
};

layout(set = 0, binding = 2) uniform Surroundings {
  Lamp lamps[32];
  Pool pools[32];
  // A swell is its wave vector, its angle at the camera and its amplitude.
  // A ripple takes two: its x, z, radius and one over its width; then its amplitude.
  vec4 waves[512];
  int lamp_count;
  int pool_count;
  vec2 lamp_texel;    // The size of one, in the atlas.
  float lamp_texels;  // Along one side of a face.
};

// What is nearer to a lamp has a depth of 1. Repeated in lamp_shadows.cpp.
float lamp_near(float range) { return min(range / 64, 0.25); }
