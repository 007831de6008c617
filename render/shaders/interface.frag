#version 460

layout(set = 0, binding = 0) uniform sampler2D atlas;
layout(location = 0) in vec2 atlas_place;
layout(location = 1) in vec4 colour;
layout(location = 0) out vec4 pixel;

void main() { pixel = vec4(colour.rgb, 1) * (colour.a * textureLod(atlas, atlas_place, 0).r); }
