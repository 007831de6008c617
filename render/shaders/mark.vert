#version 460
#include "scene.glsl"
#include "placement.glsl"

// A Mark.
layout(location = 0) in vec4 item_centre;  // w: radius
layout(location = 1) in vec4 item_rotation;
layout(location = 2) in vec4 point;   // w: a chance
layout(location = 3) in vec4 normal;  // w: opacity
layout(location = 4) in vec4 extent;  // w: 1 if it is brittle

layout(location = 0) out vec2 spot;
layout(location = 1) out vec3 outside;  // Positive beyond the item's bounds.
layout(location = 2) out vec3 beyond;   // The same, on the opposite sides.
layout(location = 3) flat out vec3 style;

void main() {
  int corner = gl_VertexIndex < 3 ? gl_VertexIndex : gl_VertexIndex - 2;
  spot = 2 * vec2(corner & 1, corner >> 1) - 1;
  vec3 across = normalize(cross(normal.xyz, abs(normal.y) < 0.9 ? vec3(0, 1, 0) : vec3(1, 0, 0)));
  vec3 local = point.xyz + item_centre.w * (spot.x * across + spot.y * cross(normal.xyz, across));
  outside = local - extent.xyz;
  beyond = -local - extent.xyz;
  style = vec3(point.w, normal.w, extent.w);
  vec3 offset = item_centre.xyz + rotate(item_rotation, local + 0.03 * item_centre.w * normal.xyz);
  gl_Position = project(offset) * vec4(1, 1, 1.0002, 1);
}
