// What every pass knows. All positions are offsets from the camera, in world axes.
#extension GL_EXT_control_flow_attributes : require

// A software renderer runs both sides of every branch, so what a picture does not need is left out when compiling.
layout(constant_id = 0) const int quality = 3;
layout(constant_id = 1) const bool has_lamps = true;
layout(constant_id = 2) const bool has_water = true;
// As in graphics.hpp.
const int low = 1;
const int medium = 2;
const int high = 3;

const float pi = 3.14159265;
const int cascade_count = 4;

layout(set = 0, binding = 0) uniform Scene {
  vec4 right;    // w: the tangent of half the view across
  vec4 up;       // w: the tangent of half the view upwards
  vec4 forward;  // w: the near distance
  vec4 sun_right;
  vec4 sun_up;
  vec4 sun_forward;
  vec4 cascades[cascade_count];  // xyz: the centre along the sun's axes; w: one over half the side
  vec3 sun_colour;
  float exposure;
  vec3 daylight;  // Multiplies all that comes from the sky.
  float seconds;  // It wraps after a whole number of turns.
  vec3 first_probe;
  float probes_per_metre;
  vec3 probe_counts;
  float mirror_height;  // Of the water that the mirror shows.
  vec2 picture_size;
  vec2 scene_size;  // Before it is stretched to the picture's.
  float haze_distance;
  float shadow_texels;
  float diagram_distance;  // A diagram has the scale of things this far away. 0 for a view in perspective.
  float diagram_depth;     // All of it lies within this of the offsets' origin, in z.
} scene;

layout(push_constant) uniform Pass {
  int part;      // A cascade, or a face of a lamp's cube.
  float near;    // For a lamp.
  float mirror;  // 1 while the mirror is drawn.
} pass;

bool in_diagram() { return scene.diagram_distance > 0; }

// The way that the eye looks at a point, not of unit length.
vec3 sight_of(vec3 offset) { return offset - vec3(0, 2 * pass.mirror * scene.mirror_height, 0); }

vec4 project(vec3 offset) {
  vec2 across = vec2(dot(offset, scene.right.xyz) / scene.right.w, -dot(offset, scene.up.xyz) / scene.up.w);
  return in_diagram() ? vec4(across / scene.diagram_distance, 0.5 + 0.5 * offset.z / scene.diagram_depth, 1)
                      : vec4(across, scene.forward.w, dot(offset, scene.forward.xyz));
}

// For clear things. Where one is flush with a solid, the solid always wins.
vec4 project_behind(vec3 offset) { return project(offset) * vec4(1, 1, 0.9997, 1); }

// From 0 to 1 across the picture and down it.
vec2 spot_of(vec3 offset) {
  vec4 place = project(offset);
  return 0.5 + 0.5 * place.xy / max(place.w, scene.forward.w);
}

vec3 along_sun(vec3 offset) {
  return vec3(dot(offset, scene.sun_right.xyz), dot(offset, scene.sun_up.xyz), dot(offset, scene.sun_forward.xyz));
}

// From -1 to 1 across the cascade and down it, and a depth from 1 on the sun's side to 0.
vec3 in_cascade(vec3 sun_place, vec4 cascade) {
  return (sun_place - cascade.xyz) * cascade.w * vec3(1, -1, -0.5) + vec3(0, 0, 0.5);
}

float largest(vec3 three) { return max(three.x, max(three.y, three.z)); }
float smallest(vec3 three) { return min(three.x, min(three.y, three.z)); }
