// The light of lamps, and their shadows.
#include "cube.glsl"

layout(set = 0, binding = 3) uniform sampler2DShadow lamp_shadows;

// Repeated in lamp_shadows.hpp.
const int faces_per_row = 16;

// A bit for each lamp that is in range and in front.
uint lamps_reaching(vec3 offset, vec3 normal) {
  uint reaching = 0;
  int index = 0;
  do {
    vec4 place = lamps[index].place;
    vec3 way = place.xyz - offset;
    bool reaches = dot(way, way) * place.w * place.w < 1 && dot(way, normal) > 0 && index < lamp_count;
    reaching |= reaches ? 1u << index : 0u;
  } while (++index < lamp_count);
  return reaching;
}

// From 0 in full shadow to 1.
float lamplight(Lamp lamp, vec3 from_lamp, vec3 normal) {
  from_lamp += normal * (largest(abs(from_lamp)) * (quality > low ? 4.5 : 3) / lamp_texels);
  int face = face_of(from_lamp);
  vec3 place = on_face(from_lamp, face);
  int tile = int(lamp.first_tile) + face;
  // Whole fractions of a texel are exact wherever in the atlas the face happens to lie.
  vec2 texels = floor((0.5 + 0.5 * place.xy / place.z) * (32 * lamp_texels)) / 32;
  texels += lamp_texels * vec2(tile & (faces_per_row - 1), tile / faces_per_row);
  float depth = min(lamp_near(1 / lamp.place.w) / place.z, 1);
  if (quality == low) {
    return shadow_tap(lamp_shadows, texels * lamp_texel, depth);
  }
  float sum = 0;
  [[unroll]] for (int corner = 0; corner < 4; ++corner) {
    sum += shadow_tap(lamp_shadows, (texels + 1.25 * (vec2(corner & 1, corner >> 1) - 0.5)) * lamp_texel, depth);
  }
  return sum / 4;
}
