#version 460
#include "lighting.glsl"
#include "pattern.glsl"

layout(location = 0) out vec4 pixel;

// Slanting streaks, as a pane is drawn in a sketch. They fade where they crowd.
float streaks() {
  float along = (local.x + local.y + local.z) / max(16 * pattern.z, 1e-3);
  return smoothstep(0.9, 1.3, sin(1.7 * along) + 0.6 * sin(4.3 * along)) * clamp(1 - 3 * fwidth(along), 0, 1);
}

// Edges and glancing faces hide more of what is behind them, and the far side of a body hides less.
void main() {
  float edge = clamp(2 * (1 - marking().g), 0, 1);
  float streak = streaks();
  float cover = mix(0.24 + 0.1 * streak + 0.3 * glance(offset, facing()), 0.9, edge * edge);
  vec3 colour = mix(paint.rgb * paint.rgb, vec3(1), 0.6 * streak) * (1 - 0.3 * edge);
  pixel = seen(lit(colour, paint.a, offset, facing()), offset) * (gl_FrontFacing ? cover : 0.4 * cover);
}
