// What every pass knows. All positions are offsets from the camera, in world axes.

const int cascade_count = 4;

layout(set = 0, binding = 0) uniform Scene {
  vec4 right;    // w: the tangent of half the view across
  vec4 up;       // w: the tangent of half the view upwards
  vec4 forward;  // w: the near distance
  vec4 sun_right;
  vec4 sun_up;
  vec4 sun_forward;
  vec4 cascades[cascade_count];  // xyz: the centre along the sun's axes; w: one over half the side
  vec2 picture_size;
  float haze_distance;
  float shadow_texels;
  float diagram_distance;  // A diagram has the scale of things this far away. 0 for a view in perspective.
  float diagram_depth;     // All of it lies within this of the offsets' origin, in z.
} scene;

bool in_diagram() { return scene.diagram_distance > 0; }

vec4 project(vec3 offset) {
  vec2 across = vec2(dot(offset, scene.right.xyz) / scene.right.w, -dot(offset, scene.up.xyz) / scene.up.w);
  return in_diagram() ? vec4(across / scene.diagram_distance, 0.5 + 0.5 * offset.z / scene.diagram_depth, 1)
                      : vec4(across, scene.forward.w, dot(offset, scene.forward.xyz));
}

// For clear things. Where one is flush with a solid, the solid always wins.
vec4 project_behind(vec3 offset) { return project(offset) * vec4(1, 1, 0.9997, 1); }

vec3 along_sun(vec3 offset) {
  return vec3(dot(offset, scene.sun_right.xyz), dot(offset, scene.sun_up.xyz), dot(offset, scene.sun_forward.xyz));
}

// From -1 to 1 across the cascade and down it, and a depth from 1 on the sun's side to 0.
vec3 in_cascade(vec3 sun_place, vec4 cascade) {
  return (sun_place - cascade.xyz) * cascade.w * vec3(1, -1, -0.5) + vec3(0, 0, 0.5);
}
