#version 460
#define DIRECTION out
#include "placement.glsl"
#include "scene.glsl"
#include "surface.glsl"

layout(location = 0) in vec4 vertex;
layout(location = 1) in vec4 vertex_normal;
layout(location = 2) in vec4 vertex_gaps;
layout(location = 3) in vec4 item_centre;  // w: marking
layout(location = 4) in vec4 item_rotation;
layout(location = 5) in vec4 item_fitting;
layout(location = 6) in vec4 item_details;  // taper, tile, line width
layout(location = 7) in vec4 item_paint;

void main() {
  float taper = item_details.x;
  local = fit(vertex, item_fitting, taper);
  local_normal = vertex_normal.xyz;
  if (vertex_normal.w > 0) {
    // Normals as long as the cone is wide interpolate to the true ones, right up to its tip.
    local_normal.y = -taper * item_fitting.x / item_fitting.y;
    local_normal = normalize(local_normal) * max(1 + taper * vertex.y, 1e-3);
  }
  offset = item_centre.xyz + rotate(item_rotation, local);
  normal = rotate(item_rotation, local_normal);
  gaps = vertex_gaps.xyz;
  fitting = item_fitting;
  paint = item_paint;
  pattern = vec4(item_centre.w, item_details.yzx);
  gl_Position = vec4(dot(offset, scene.right.xyz) / scene.right.w, -dot(offset, scene.up.xyz) / scene.up.w,
                     scene.forward.w, dot(offset, scene.forward.xyz));
}
