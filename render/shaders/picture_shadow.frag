#version 460

layout(set = 1, binding = 0) uniform sampler2D picture;
layout(location = 0) in vec2 spot;

void main() {
  if (texture(picture, spot).a < 0.5) {
    discard;
  }
}
