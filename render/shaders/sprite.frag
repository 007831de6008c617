#version 460
#include "noise.glsl"
#include "sprite.glsl"

layout(location = 0) in vec2 spot;
layout(location = 1) flat in vec4 colour;
layout(location = 2) flat in vec2 style;  // form, and a number that makes each cloud different
layout(location = 0) out vec4 pixel;

void main() {
  float out_from_centre = length(spot);
  float inside = max(1 - out_from_centre, 0);
  float lumps = noise(2.3 * spot + style.y) + 0.5 * noise(5.9 * spot - style.y);
  float body = inside * (1 + 0.75 * lumps);
  vec3 shade = colour.rgb;
  float cover;
  // How much of what is behind it hides, for the light that it adds.
  float hiding = 1;
  if (style.x == form_glow) {
    shade = mix(shade, vec3(1), smoothstep(0.65, 0.92, inside));
    cover = min(1.3 * inside * inside * inside + 0.12 * inside, 1);
    hiding = 0.6;
  } else if (style.x == form_flame) {
    shade = mix(shade * vec3(0.85, 0.45, 0.3), mix(shade, vec3(1, 0.97, 0.8), colour.a * smoothstep(0.55, 1.1, body)),
                smoothstep(0.15, 0.55, body));
    cover = smoothstep(0.05, 0.4, body);
    hiding = 0.85;
  } else if (style.x == form_puff) {
    shade *= 0.88 + 0.2 * spot.y + 0.1 * lumps;
    cover = smoothstep(0.03, 0.6, body);
  } else if (style.x == form_ring) {
    cover = smoothstep(0, 0.06, inside) * smoothstep(0.62, 0.97, out_from_centre) * (0.75 + 0.3 * lumps);
  } else if (style.x == form_drop) {
    cover = smoothstep(0, 0.6, inside);
  } else {
    float glint = 1 - smoothstep(0.1, 0.35, distance(spot, vec2(-0.3, 0.38)));
    cover = smoothstep(0, 0.15, inside) * max(0.12 + 0.8 * smoothstep(0.5, 0.9, out_from_centre), glint);
  }
  pixel = vec4(min(shade, 1), hiding) * (min(cover, 1) * colour.a);
}
