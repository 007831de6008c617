// The picture so far, for what is seen through. Low quality has none.

layout(set = 0, binding = 7) uniform sampler2D backdrop;
layout(set = 0, binding = 8) uniform sampler2D backdrop_depth;

// Along the camera's axis, to what is seen at a spot of the picture.
float distance_at(vec2 spot) { return scene.forward.w / max(textureLod(backdrop_depth, spot, 0).x, 1e-9); }

// What shows at `bent` in place of `spot`, times the share that it should have, which is in w. Nothing in front of
// `own_distance` is pulled in, and a shift of under a pixel leaves the samples that are already there.
vec4 refracted(vec2 spot, vec2 bent, float own_distance) {
  bent = clamp(bent, 0, 1);
  float share = distance_at(bent) > own_distance ? clamp(length((bent - spot) * scene.scene_size) - 0.3, 0, 1) : 0;
  return vec4(textureLod(backdrop, bent, 0).rgb, 1) * share;
}
