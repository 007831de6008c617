#version 460
#include "lighting.glsl"

// A Tuft.
layout(location = 0) in vec4 root;  // w: height
layout(location = 1) in vec4 bend;  // xy: the way that it is pressed, 1 long if it lies flat; z: width; w: a number
layout(location = 0) out vec4 colour;

const vec3 root_colour = vec3(0.035, 0.085, 0.014);
const vec3 fresh_colour = vec3(0.16, 0.34, 0.04);
const vec3 dry_colour = vec3(0.38, 0.4, 0.09);

// A blade has two corners at its foot, two half way up and one at its tip. It is too thin to be lit by the pixel.
void main() {
  int corner = gl_VertexIndex % 5;
  vec4 chance = chances(vec2(bend.w, gl_VertexIndex / 5));
  float up = 0.5 * (corner >> 1);
  vec2 outwards = vec2(cos(2 * pi * chance.x), sin(2 * pi * chance.x));
  float pressed = length(bend.xy);
  float height = root.w * (0.55 + 0.45 * chance.y);

  float gust = sin(2 * scene.seconds + 6 * chance.w) + sin(3 * scene.seconds + 2 * chance.z);
  vec2 lean = (1 - pressed) * up * ((0.12 + 0.45 * chance.z) * outwards + vec2(0.05, 0.03) * gust);
  lean += pressed * normalize(bend.xy + 0.4 * outwards);
  float upright = sqrt(max(1 - dot(lean, lean), 0.012));
  vec2 sideways = vec2(cos(40 * chance.y), sin(40 * chance.y));
  vec2 shift = 7 * bend.z * chance.w * outwards + (corner == 4 ? 0 : (corner & 1) - 0.5) * (1 - 0.4 * up) * bend.z * sideways;
  vec3 offset = root.xyz + vec3(shift.x, 0, shift.y) + up * height * vec3(lean.x, upright, lean.y);

  vec3 facing = normalize(vec3(0.45 * outwards.x, 1, 0.45 * outwards.y));
  Light light = light_on(Patch(offset, vec3(0, 1, 0), facing, 0, false), normalize(offset), 0.5, false);
  vec3 tip = mix(fresh_colour, dry_colour, chance.z * chance.w + 0.3 * pressed);
  colour = seen(mix(root_colour, tip, min(up + 0.25 * pressed + 0.08, 1)) * light.scattered, offset, 0);
  gl_Position = project(offset);
}
