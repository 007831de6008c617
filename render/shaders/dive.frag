#version 460
#include "scene.glsl"

layout(set = 0, binding = 11) uniform sampler2D finished;

layout(location = 1) in vec2 spot;
layout(location = 0) out vec4 pixel;

// Under water the picture sways and blurs, and more so towards its rim.
void main() {
  const int taps = quality == low ? 4 : 12;
  vec2 per_height = vec2(scene.scene_size.y / scene.scene_size.x, 1);
  float outwards = dot(spot - 0.5, spot - 0.5);
  vec2 middle = spot + 0.0025 * per_height * sin(17 * spot.yx + 2 * scene.seconds);
  vec3 sum = vec3(0);
  [[unroll]] for (int tap = 0; tap < taps; ++tap) {
    vec2 way = sqrt((tap + 0.5) / taps) * vec2(cos(2.4 * tap), sin(2.4 * tap));
    sum += textureLod(finished, middle + (0.006 + 0.02 * outwards) * per_height * way, 0).rgb;
  }
  pixel = vec4(sum / taps * (1 - 0.45 * outwards), 1);
}
