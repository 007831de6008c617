// From a shared mesh to one item's place.

vec3 rotate(vec4 quaternion, vec3 vector) {
  return vector + 2 * cross(quaternion.xyz, cross(quaternion.xyz, vector) + quaternion.w * vector);
}

// The fitting is a scale and a stretch along y. The vertex's w is its share of the stretch.
vec3 fit(vec4 vertex, vec4 fitting, float taper) {
  float width = 1 + taper * vertex.y;
  return vertex.xyz * fitting.xyz * vec3(width, 1, width) + vec3(0, vertex.w * fitting.w, 0);
}
