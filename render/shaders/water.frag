#version 460
#include "lighting.glsl"
#include "ice.glsl"

layout(location = 0) in vec3 offset;
layout(location = 1) flat in vec4 face;
layout(location = 0) out vec4 pixel;

const vec3 film_colour = vec3(0.1, 0.36, 0.5);
const vec3 foam_colour = vec3(0.75, 0.85, 0.9);

// Small waves that ride on the first swell, in the shading alone. They give the surface a place in depth.
vec2 chop(Pool pool, float blur) {
  if (pool.waves.x == pool.waves.y) {
    return vec2(0);
  }
  vec4 swell = waves[pool.waves.x];
  float along = dot(swell.xy, offset.xz) + swell.z;
  float across = dot(vec2(-swell.y, swell.x), offset.xz - pool.low.xz);
  vec2 bent = along * vec2(7, 5) + across * vec2(3.1, -6.7) + 2 * sin(vec2(4.3 * across + along, 3 * along));
  return min(0.6 * abs(swell.w) * length(swell.xy), 0.07) * resolved(16 * length(swell.xy) * blur) * sin(bent);
}

// Only the skin of the water. What lies behind it was dimmed when it was drawn.
void main() {
  Pool pool = pools[int(face.w)];
  float blur = max(length(dFdx(offset)), length(dFdy(offset)));
  vec2 slope = face.y * (waves_at(pool.waves, offset.xz, blur).xy + chop(pool, blur));
  // Steeper than life, since a sky without clouds would hardly show gentle waves.
  vec3 facing = normalize(face.xyz - 2 * vec3(slope.x, 0, slope.y));
  float foam = smoothstep(0.3, 0.9, length(slope));
  float sunny = clamp(3 * dot(slope, scene.sun_forward.xz), -0.6, 1);
  vec3 colour = mix(film_colour * (1 + sunny), foam_colour, foam);
  float cover = mix(0.27, 1, pow(glance(offset, facing), 1.3)) + 0.3 * foam;
  float gloss = 1.6;
  if (pool.ice > 0 && (face.y > 0 || pool.high.y - offset.y < pool.ice)) {
    vec3 place = offset - pool.low.xyz;
    vec2 extent = pool.high.xz - pool.low.xz;
    float floe = min(0.3 * min(extent.x, extent.y), 2.5);
    vec4 frost = ice((face.y > 0 ? place.xz : vec2(place.x + place.z, place.y)) / floe, blur / floe);
    colour = frost.rgb;
    cover = frost.a;
    gloss = 0.6;
  }
  vec3 light = lit(colour, gloss, offset, facing);
  light = gl_FrontFacing ? light : through_water(light, offset);
  pixel = develop(through_haze(light, offset)) * min(cover, 1);
}
