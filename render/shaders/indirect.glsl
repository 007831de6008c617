// Light from the sky and off the scenery, looked up in the volume of probes. volume.hpp describes the texels.

layout(set = 0, binding = 4) uniform sampler3D probes_above;
layout(set = 0, binding = 5) uniform sampler3D probes_below;
layout(set = 0, binding = 6) uniform sampler3D probe_walls;

// Repeated in volume.cpp.
const float brightest_probe = 2;
const vec3 open_above = vec3(0.27, 0.35, 0.5);
const vec3 open_below = vec3(0.34, 0.3, 0.24);
// Even a sealed room shows its forms.
const vec3 least_light = vec3(0.032, 0.032, 0.038);

struct Ambience {
  vec3 light;      // On a surface that faces the way asked for.
  vec3 below;      // On one that faces down.
  float openness;  // 1 under the open sky.
};

// Looks `reach` cells in front of the surface.
Ambience ambience_at(vec3 offset, vec3 facing, float reach) {
  vec3 place = (offset - scene.first_probe) * scene.probes_per_metre + reach * facing;
  place = clamp(place, vec3(0), scene.probe_counts - 1);
  // Where a wall runs between probes, only those on this side of it count.
  vec3 cell = floor(place);
  vec3 wall = texelFetch(probe_walls, ivec3(cell), 0).xyz;
  place = (mix(place, cell + step(wall, place - cell), greaterThan(wall, vec3(0))) + 0.5) / scene.probe_counts;

  vec4 upper = textureLod(probes_above, place, 0);
  vec3 above = brightest_probe * upper.rgb * upper.rgb;
  float openness = min(above.b / open_above.b, 1);
  vec3 below = open_below * (above.r / open_above.r);
  // Sides differ a little even in the open, so that a box keeps its form in the shade.
  float lean = (2 * upper.a - 1.15) * facing.x;
  if (quality > low) {
    vec4 lower = textureLod(probes_below, place, 0);
    below = brightest_probe * lower.rgb * lower.rgb;
    lean += (2 * lower.a - 1) * facing.z;
  }
  vec3 light = mix(below, above, 0.5 + 0.5 * facing.y) * max(1 + lean, 0.2);
  return Ambience(scene.daylight * light + least_light * (1 + 0.3 * facing.y + 0.15 * facing.x), scene.daylight * below,
                  openness);
}
