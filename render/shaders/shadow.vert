#version 460
#include "scene.glsl"
#include "instance.glsl"

void main() { gl_Position = vec4(in_cascade(along_sun(placed(fitted_vertex())), scene.cascades[pass.part]), 1); }
