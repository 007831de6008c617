#version 460
#include "lighting.glsl"

// In sRGB, times the opacity.
layout(set = 1, binding = 0) uniform sampler2D picture;

layout(location = 0) in vec3 offset;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 spot;
layout(location = 3) flat in vec4 paint;
layout(location = 0) out vec4 pixel;

void main() {
  vec4 texel = texture(picture, spot);
  // What is as good as clear must not write its depth.
  if (texel.a < 0.02) {
    discard;
  }
  vec3 colour = paint.rgb * texel.rgb * texel.rgb / (texel.a * texel.a);
  vec3 facing = normalize(gl_FrontFacing ? normal : -normal);
  Patch place = Patch(offset, facing, facing, paint.a, false);
  Light light = light_on(place, normalize(offset), dither(gl_FragCoord.xy), false);
  pixel = texel.a * (in_diagram() ? vec4(sqrt(colour), 1) : seen(colour * light.scattered, offset, light.sun));
}
