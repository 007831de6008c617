#version 460
#include "scene.glsl"
#include "pattern.glsl"

layout(location = 0) out vec4 pixel;

// A face that is square to the camera has its true colour, inside an outline.
void main() {
  vec3 face = seen_face();
  float line = outline(face, max(fwidth(local), 1e-6));
  float shade = (pattern.x == marking_quarters ? 1 : line) * mix(0.35, 1, abs(rotate(rotation, face).z));
  pixel = vec4(sqrt(paint.rgb * shade), 1);
}
