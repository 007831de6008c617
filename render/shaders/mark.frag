#version 460
#include "scene.glsl"
#include "noise.glsl"

layout(location = 0) in vec2 spot;
layout(location = 1) in vec3 outside;
layout(location = 2) in vec3 beyond;
layout(location = 3) flat in vec3 style;  // a chance, opacity, and 1 if it is brittle
layout(location = 0, index = 0) out vec4 added;
layout(location = 0, index = 1) out vec4 passed;

// A hole in a ragged ring of soot, or in a star of cracks. It darkens what is there, so it needs no light of its own.
void main() {
  float out_from_centre = length(spot);
  float blur = fwidth(out_from_centre);
  float ragged = noise(3 * spot / max(out_from_centre, 1e-3) + 90 * style.x);
  float opacity = largest(max(outside, beyond)) > 0 ? 0 : style.y;
  float hole = 1 - smoothstep(0.26 - blur, 0.3 + blur, out_from_centre * (1 + 0.15 * ragged));
  float ring = 1 - smoothstep(0.3, 0.72 + 0.28 * ragged, out_from_centre);
  float cracks = max(ring * ring, (1 - smoothstep(0, 0.2, abs(ragged))) * max(1 - out_from_centre, 0));
  float dark = opacity * max(0.9 * hole, style.z > 0 ? 0.6 * cracks : 0.5 * ring);
  added = vec4(vec3(0.7 * style.z * opacity * cracks * (1 - hole)), 0);
  passed = vec4(1 - dark);
}
