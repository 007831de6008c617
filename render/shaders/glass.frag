#version 460
#include "lighting.glsl"
#include "pattern.glsl"
#include "glass.glsl"

layout(location = 0, index = 0) out vec4 added;
layout(location = 0, index = 1) out vec4 passed;

// The paint is what is left of white light after this many metres.
const float tinting_length = 0.55;

// Beer and Lambert's law dims what is behind. Edges and a faint film scatter light, so that a pane can be seen.
void main() {
  vec3 face = seen_face();
  vec3 normal = rotate(rotation, face);
  vec3 sight = normalize(offset);
  float edge = clamp(2 * (1 - outline(face, max(fwidth(local), 1e-6))), 0, 1);
  float mirroring = mix(0.07, 0.85, glance(sight, normal));
  float film = mix(0.07, 0.55, edge * edge);

  Patch place = Patch(offset, normal, normal, 1, false);
  Light light = light_on(place, sight, dither(gl_FragCoord.xy), false);
  vec3 mirrored = reflect(sight, normal);
  vec3 around = surroundings_in(mirrored, 1, light);
  around = quality > low && mirrored.y > 0.05 ? mix(around, cloudy_sky(mirrored, 3), light.ambience.openness) : around;
  vec3 pixel = mix(film * seen(paint.rgb * light.scattered, offset, 0).rgb, seen(around, offset, 0).rgb, mirroring);
  added = vec4(pixel + (1 - pixel) * (1 - exp(-0.06 * light.highlights)), 0);

  // Pixels hold the square root of light.
  vec3 clear = pow(max(paint.rgb, 1e-3), vec3(0.5 * (0.08 + cross_glass(sight, face).span / tinting_length)));
  passed = vec4(clear * (1 - film) * (1 - mirroring), 1);
}
