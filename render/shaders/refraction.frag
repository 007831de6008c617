#version 460
#include "scene.glsl"
#include "backdrop.glsl"
#include "pattern.glsl"
#include "glass.glsl"

layout(location = 0) out vec4 pixel;

// Shifts what is behind glass. glass.frag then tints it.
void main() {
  vec3 sight = normalize(offset);
  Crossing crossing = cross_glass(sight, seen_face());
  vec3 onwards = refract(crossing.inside, -crossing.exit_normal, glass_index);
  // A ray that cannot leave by that face is mirrored, and leaves by another much as it came.
  onwards = onwards == vec3(0) ? sight : rotate(rotation, onwards);
  vec3 exit = offset + crossing.span * rotate(rotation, crossing.inside);

  vec2 spot = gl_FragCoord.xy / scene.scene_size;
  float own_distance = dot(offset, scene.forward.xyz);
  float beyond = clamp(distance_at(spot) - own_distance - crossing.span, 0, 1.5 * crossing.span);
  pixel = refracted(spot, spot_of(exit + beyond * onwards), own_distance);
}
