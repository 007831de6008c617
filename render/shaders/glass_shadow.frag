#version 460

layout(location = 0) flat in float thickness;

// In metres.
const float thickest_pane = 0.2;

// A pane blocks one texel in four, and a block two. The filter of shadows.glsl evens that out.
void main() {
  ivec2 odd = ivec2(gl_FragCoord.xy) & 1;
  if (odd.x != odd.y || (odd.x == 1 && thickness <= thickest_pane)) {
    discard;
  }
}
