#version 460
#define DIRECTION out
#include "placement.glsl"
#include "scene.glsl"
#include "surface.glsl"

layout(location = 0) in vec4 vertex;
layout(location = 1) in vec4 vertex_normal;
layout(location = 2) in vec4 item_centre;  // w: marking
layout(location = 3) in vec4 item_rotation;
layout(location = 4) in vec4 item_fitting;
layout(location = 5) in vec4 item_paint;
layout(location = 6) in vec4 item_tile;

void main() {
  local = fit(vertex, item_fitting);
  local_normal = vertex_normal.xyz;
  offset = item_centre.xyz + rotate(item_rotation, local);
  normal = rotate(item_rotation, vertex_normal.xyz);
  fitting = item_fitting;
  paint = item_paint;
  pattern = vec2(item_centre.w, vertex_normal.y > 0.5 ? item_tile.x : 0);
  gl_Position = vec4(dot(offset, scene.right.xyz) / scene.right.w, -dot(offset, scene.up.xyz) / scene.up.w,
                     scene.forward.w, dot(offset, scene.forward.xyz));
}
