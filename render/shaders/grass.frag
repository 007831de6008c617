#version 460

layout(location = 0) in vec4 colour;
layout(location = 0) out vec4 pixel;

// A sample may lie outside the sliver of a blade, where the colour runs wild.
void main() { pixel = vec4(clamp(colour.rgb, vec3(0), vec3(0.85, 0.88, 0.55)), 1); }
