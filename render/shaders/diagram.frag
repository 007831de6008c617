#version 460
#include "pattern.glsl"

layout(location = 0) out vec4 pixel;

// A face that is square to the camera has its true colour, inside an outline.
void main() {
  bool outlined = pattern.x == marking_edges || pattern.x == marking_creases;
  vec3 shade = mix(vec3(1), marking(), bvec3(outlined)) * mix(0.35, 1, abs(facing().z));
  pixel = vec4(sqrt(paint.rgb * shade), 1);
}
