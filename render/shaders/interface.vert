#version 460

layout(location = 0) in vec4 place;  // In the window from -1 to 1, then in the atlas from 0 to 1.
layout(location = 1) in vec4 corner_colour;
layout(location = 0) out vec2 atlas_place;
layout(location = 1) out vec4 colour;

void main() {
  atlas_place = place.zw;
  colour = corner_colour;
  gl_Position = vec4(place.xy, 0, 1);
}
