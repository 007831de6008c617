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
} scene;

vec3 along_sun(vec3 offset) {
  return vec3(dot(offset, scene.sun_right.xyz), dot(offset, scene.sun_up.xyz), dot(offset, scene.sun_forward.xyz));
}

// From -1 to 1 across the cascade and down it, and a depth from 1 on the sun's side to 0.
vec3 in_cascade(vec3 sun_place, vec4 cascade) {
  return (sun_place - cascade.xyz) * cascade.w * vec3(1, -1, -0.5) + vec3(0, 0, 0.5);
}
