#version 460
#include "scene.glsl"
#include "cube.glsl"
#include "instance.glsl"

// These instances are placed from the lamp, not from the camera.
void main() {
  vec3 place = on_face(placed(fitted_vertex()), pass.part);
  gl_Position = vec4(place.xy, pass.near, place.z);
}
