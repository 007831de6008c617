#version 460
#include "scene.glsl"
#include "backdrop.glsl"

layout(set = 0, binding = 10) uniform sampler2D occlusion;

layout(location = 1) in vec2 spot;
layout(location = 0) out vec4 pixel;

// Darkens corners and contacts. Each tap is the mean of 2 by 2 pixels, and counts less across a jump in depth.
void main() {
  float own_distance = distance_at(spot);
  vec2 sum = vec2(0);
  [[unroll]] for (int corner = 0; corner < 4; ++corner) {
    vec2 other = spot + (2 * vec2(corner & 1, corner >> 1) - 1.5) / scene.scene_size;
    float weight = 1 / (1 + 60 * abs(distance_at(other) / own_distance - 1));
    sum += weight * vec2(textureLod(occlusion, other, 0).x, 1);
  }
  pixel = vec4(0, 0, 0, own_distance < 1e6 ? 0.5 * (1 - sum.x / sum.y) : 0);
}
