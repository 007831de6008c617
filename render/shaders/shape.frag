#version 460
#include "lighting.glsl"
#include "pattern.glsl"
#include "materials.glsl"

layout(location = 0) out vec4 pixel;

// Mikkelsen's bump mapping, which needs no tangents. The tilt is bounded, since heights jump between pieces.
vec3 bumped(vec3 normal, float height) {
  vec3 across = cross(dFdy(offset), normal);
  vec3 down = cross(normal, dFdx(offset));
  float area = dot(dFdx(offset), across);
  vec3 tilt = (dFdx(height) * across + dFdy(height) * down) * (abs(area) > 1e-30 ? 1 / area : 0);
  return normalize(normal - tilt / max(1, 1.6 * length(tilt)));
}

void main() {
  vec3 face = seen_face();
  vec3 blur = max(fwidth(local), 1e-6);
  Coat coat = coat_of(face, blur);
  // Scenery is often built of flush pieces, and does not spin. A material shows spin by itself.
  bool is_plain = pattern.z == plain || pattern.z == concrete;
  coat.colour *= mix(1, outline(face, blur), is_scenery() ? (pattern.z == turf ? 0 : 0.25) : (is_plain ? 0.8 : 0.7));
  coat.colour *= mix(1, spin_marks(blur), is_scenery() ? 0 : (is_plain ? 1 : 0.35));
  coat.colour *= is_plain ? ground_marks(face, blur) : vec3(1);

  vec3 normal = rotate(rotation, face);
  vec3 sight = normalize(sight_of(offset));
  Patch place = Patch(offset, normal, quality > low ? bumped(normal, coat.height) : normal, coat.gloss, is_scenery());
  Light light = light_on(place, sight, dither(gl_FragCoord.xy), quality == high);
  pixel = seen(pattern.z == bulb ? paint.rgb : leaving(light, place, sight, coat.colour, coat.metal), offset, light.sun);
}
