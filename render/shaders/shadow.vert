#version 460
#include "placement.glsl"
#include "scene.glsl"

layout(location = 0) in vec4 vertex;
layout(location = 1) in vec4 centre;
layout(location = 2) in vec4 rotation;
layout(location = 3) in vec4 fitting;
layout(location = 4) in vec4 details;  // x: taper

layout(push_constant) uniform Pass { uint cascade; };

void main() {
  vec3 offset = centre.xyz + rotate(rotation, fit(vertex, fitting, details.x));
  gl_Position = vec4(in_cascade(along_sun(offset), scene.cascades[cascade]), 1);
}
