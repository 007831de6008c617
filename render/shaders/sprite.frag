#version 460
#include "sprite.glsl"

layout(location = 0) in vec2 spot;
layout(location = 1) flat in vec4 colour;
layout(location = 2) flat in vec2 style;  // form, and an angle that makes each puff different
layout(location = 0) out vec4 pixel;

void main() {
  float out_from_centre = length(spot);
  float inside = max(1 - out_from_centre, 0);
  vec3 shade = colour.rgb;
  float cover;
  if (style.x == form_glow) {
    shade = mix(shade, vec3(1), smoothstep(0.6, 0.85, inside));
    cover = min(1.8 * inside * inside, 1);
  } else if (style.x == form_puff) {
    float lumps = sin(4 * spot.x + style.y) * sin(4 * spot.y + 2 * style.y);
    shade *= 0.9 + 0.12 * spot.y + 0.05 * lumps;
    cover = smoothstep(0, 0.55, inside * (1 + 0.45 * lumps));
  } else {
    cover = smoothstep(0, 0.05, inside) * smoothstep(0.7, 0.95, out_from_centre);
  }
  pixel = vec4(min(shade, 1), 1) * (cover * colour.a);
}
