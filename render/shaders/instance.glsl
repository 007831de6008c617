// A mesh's vertex and the ShapeInstance that it is drawn for.
#include "placement.glsl"

layout(location = 0) in vec4 vertex;
layout(location = 1) in vec4 vertex_normal;
layout(location = 2) in vec4 vertex_gaps;  // w: the body's thickness behind it
layout(location = 3) in vec4 item_centre;  // w: marking
layout(location = 4) in vec4 item_rotation;
layout(location = 5) in vec4 item_fitting;
layout(location = 6) in vec4 item_details;  // taper, tile, 1 for scenery, and substance
layout(location = 7) in vec4 item_extent;   // Half the size of its bounds. w: a chance of its own
layout(location = 8) in vec4 item_paint;
layout(location = 9) in vec4 item_across;
layout(location = 10) in vec4 item_down;

vec3 fitted_vertex() { return fit(vertex, item_fitting, item_details.x); }
vec3 placed(vec3 local) { return item_centre.xyz + rotate(item_rotation, local); }

vec3 fitted_normal() {
  if (vertex_normal.w == 0) {
    return vertex_normal.xyz;
  }
  // Normals as long as the cone is wide interpolate to the true ones, right up to its tip.
  float taper = item_details.x;
  vec3 tilted = vec3(vertex_normal.x, -taper * item_fitting.x / item_fitting.y, vertex_normal.z);
  return normalize(tilted) * max(1 + taper * vertex.y, 1e-3);
}
