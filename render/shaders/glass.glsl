// The way of a ray through a glass body, worked out from its shape.

const float glass_index = 1.5;

struct Crossing {
  float span;
  // In the body's own frame.
  vec3 inside;
  vec3 exit_normal;
};

Crossing cross_glass(vec3 sight, vec3 face) {
  vec3 way = refract(rotate(rotation * vec4(-1, -1, -1, 1), sight), face, 1 / glass_index);
  vec3 to_sides = (sign(way) * fitting.xyz - local) / way;
  to_sides = mix(vec3(1e9), to_sides, greaterThan(abs(way), vec3(1e-6)));
  if (pattern.x == marking_edges) {
    float span = smallest(to_sides);
    return Crossing(max(span, 0), way, sign(way) * step(to_sides, vec3(span)));
  }
  if (is_ball()) {
    float span = -2 * fitting.x * dot(way, face);
    return Crossing(span, way, normalize(face * fitting.x + way * span));
  }
  if (pattern.x == marking_quarters) {
    // A cone counts as a cylinder as wide as it is where the ray enters.
    float radius = fitting.x * (1 + pattern.w * local.y / fitting.y);
    float speed = max(dot(way.xz, way.xz), 1e-9);
    float closest = -dot(local.xz, way.xz) / speed;
    float span = closest + sqrt(max(closest * closest + (radius * radius - dot(local.xz, local.xz)) / speed, 0));
    vec2 rim = (local.xz + span * way.xz) / max(radius, 1e-6);
    return span < to_sides.y ? Crossing(span, way, vec3(rim.x, 0, rim.y))
                             : Crossing(max(to_sides.y, 0), way, vec3(0, sign(way.y), 0));
  }
  // Any other shape counts as a slab as thick as it is behind this face.
  return Crossing(gaps.w / max(-dot(way, face), 0.5), way, -face);
}
