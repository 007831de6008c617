#version 460
#include "scene.glsl"
#include "backdrop.glsl"

layout(location = 1) in vec2 spot;
layout(location = 0) out vec4 openness;

const int taps = 10;
// As a share of the distance from the camera, so that it suits any scale.
const float reach = 0.045;

// In the camera's axes, at the middle of a pixel.
vec3 place_at(vec2 shift) {
  vec2 pixel = (floor(gl_FragCoord.xy + shift) + 0.5) / scene.scene_size;
  return vec3((2 * pixel - 1) * vec2(scene.right.w, scene.up.w), 1) * distance_at(pixel);
}

// The shorter of the steps to two neighbours, since the other may cross an edge.
vec3 step_from(vec3 here, vec2 way) {
  vec3 ahead = place_at(way) - here;
  vec3 behind = here - place_at(-way);
  return (abs(ahead.z) < abs(behind.z) && all(lessThan(gl_FragCoord.xy + way, scene.scene_size))) ||
                 any(lessThan(gl_FragCoord.xy - way, vec2(0))) ? ahead : behind;
}

// How little stands over the surface nearby, after McGuire's scalable ambient obscurance. Each pixel of a block of
// 4 by 4 looks in other directions, and contact.frag averages the block.
void main() {
  vec3 here = place_at(vec2(0));
  vec3 normal = normalize(cross(step_from(here, vec2(0, 1)), step_from(here, vec2(1, 0))));
  ivec2 in_block = ivec2(gl_FragCoord.xy) & 3;
  float turn = float((7 * (in_block.x + 4 * in_block.y)) & 15) / 16;
  float pixels = reach * 0.5 * scene.scene_size.y / scene.up.w;
  float hidden = 0;
  for (int tap = 0; tap < taps; ++tap) {
    float share = (tap + fract(5 * turn) + 0.5) / taps;
    float angle = 2.4 * tap + 2 * pi * turn;
    vec2 shift = pixels * share * (0.3 + 0.7 * share) * vec2(cos(angle), sin(angle));
    shift = clamp(gl_FragCoord.xy + shift, vec2(0.5), scene.scene_size - 0.5) - gl_FragCoord.xy;
    vec3 way = (place_at(shift) - here) / (reach * here.z);
    float gap = length(way) + 0.02;
    hidden += max(dot(way, normal) / gap - 0.25, 0) * clamp(1.5 - 0.75 * gap, 0, 1);
  }
  openness = vec4(here.z < 1e6 ? 1 - min(2.2 * hidden / taps, 1) : 1);
}
