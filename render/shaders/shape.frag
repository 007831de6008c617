#version 460
#include "lighting.glsl"
#include "pattern.glsl"

layout(location = 0) out vec4 pixel;

void main() { pixel = seen(lit(paint.rgb * marking(), paint.a, offset, facing()), offset); }
