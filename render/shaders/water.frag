#version 460
#include "lighting.glsl"
#include "backdrop.glsl"
#include "ice.glsl"

// What stands above the water, upside down and from right to left. Where it is clear, there is sky.
layout(set = 0, binding = 9) uniform sampler2D mirror;
layout(constant_id = 4) const bool has_ice = true;

layout(location = 0) in vec3 offset;
layout(location = 1) flat in vec4 face;
layout(location = 0, index = 0) out vec4 added;
layout(location = 0, index = 1) out vec4 passed;

const vec3 film_colour = vec3(0.03, 0.22, 0.3);
const vec3 foam_colour = vec3(0.62, 0.68, 0.7);

// Small waves that ride on the first swell, in the shading alone. They give the surface a place in depth.
vec2 chop(Pool pool, float blur) {
  vec4 swell = waves[pool.waves.x];
  vec2 angles = on_swell(pool, offset.xz);
  vec2 bent = angles.x * vec2(7, 5) + angles.y * vec2(3.1, -6.7) + 2 * sin(vec2(4.3 * angles.y + angles.x, 3 * angles.x));
  float step_size = length(swell.xy) * blur;
  vec2 slope = resolved(12 * step_size) * sin(bent);
  if (quality > low) {
    slope += 0.6 * resolved(26 * step_size) * sin(angles.x * vec2(-13, 19) + angles.y * vec2(17.3, 9.1) + 2.5 * sin(bent.yx));
  }
  return pool.waves.x < pool.waves.y ? min(0.5 * abs(swell.w) * length(swell.xy), 0.03) * slope : vec2(0);
}

vec3 reflection(Pool pool, vec3 sight, vec3 facing, Light light, vec2 spot) {
  vec3 mirrored = reflect(sight, facing);
  mirrored.y = abs(mirrored.y);
  vec3 sky = quality > low ? cloudy_sky(mirrored, 3) : sky_colour(mirrored.y);
  vec3 pixel = develop(mix(0.3 * light.scattered, sky, light.ambience.openness)).rgb;
  if (quality > low) {
    vec2 shift = vec2(dot(facing, scene.right.xyz), dot(facing - face.xyz, scene.forward.xyz)) * vec2(0.07, 0.2);
    vec4 scenery = textureLod(mirror, vec2(1 - spot.x, spot.y) + shift, 0);
    pixel = face.y > 0 && pool.high.y == scene.mirror_height ? pixel * (1 - scenery.a) + scenery.rgb : pixel;
  }
  return pixel;
}

// Only the skin of the water. What lies behind it was dimmed when it was drawn.
void main() {
  Pool pool = pools[int(face.w)];
  vec3 sight = normalize(offset);
  vec2 spot = gl_FragCoord.xy / scene.scene_size;
  float own_distance = dot(offset, scene.forward.xyz);
  float blur = max(length(dFdx(offset)), length(dFdy(offset)));
  vec2 slope = face.y * (waves_at(pool.waves, offset.xz, blur).xy + chop(pool, blur));
  // Along the line of sight, to what is behind the surface.
  float depth = quality > low ? max(distance_at(spot) / own_distance - 1, 0) * length(offset) : 1;

  // The film scatters light, and the rest is shared between what is mirrored and what is seen through.
  float foam = smoothstep(0.3, 0.9, length(slope));
  float lapping = face.y * clamp(1 - depth * abs(sight.y) * pool.low.w * 45, 0, 1);
  foam = max(foam, 0.35 * lapping * lapping);
  float sunny = clamp(4 * dot(slope, scene.sun_forward.xz), -0.6, 1);
  vec4 film = mix(vec4(film_colour * (1 + sunny), 0.14), vec4(foam_colour, 0.8), foam);
  float gloss = 1;
  if (has_ice && pool.ice > 0 && (face.y > 0 || pool.high.y - offset.y < pool.ice)) {
    Ice sheet = ice_at(pool, offset, face.y > 0, blur);
    film = sheet.film;
    slope = face.y * sheet.slope;
    gloss = sheet.gloss;
  }
  // Steeper than life, so that gentle waves show.
  vec3 facing = normalize(face.xyz - 1.5 * vec3(slope.x, 0, slope.y));
  Patch place = Patch(offset, face.xyz, facing, gloss, false);
  Light light = light_on(place, sight, dither(gl_FragCoord.xy), false);

  float mirroring = gloss * gloss * mix(0.14, 1, glance(sight, facing));
  vec3 mirrored = reflection(pool, sight, facing, light, spot);
  vec3 scattered = film.rgb * light.scattered;
  if (!gl_FrontFacing) {
    // From below, the sky fills a cone. Outside it the surface mirrors the deep.
    mirroring = mix(0.85, 0.05, smoothstep(0.5, 0.72, dot(sight, facing)));
    mirrored = develop(scene.daylight * deep_colour * (1.8 + 1.5 * sunny)).rgb;
    scattered = through_water(scattered, offset, 0);
  }
  vec3 pixel = mix(develop(through_haze(scattered, offset)).rgb * film.a, mirrored, mirroring);
  pixel += gl_FrontFacing ? (1 - pixel) * (1 - exp(-0.035 * light.highlights)) : vec3(0);
  float clear = (1 - film.a) * (1 - mirroring);

  vec4 behind = vec4(0);
  if (quality > low) {
    vec3 turn = (refract(sight, faceforward(facing, sight, facing), 0.75) -
                 refract(sight, faceforward(face.xyz, sight, face.xyz), 0.75));
    behind = refracted(spot, spot_of(offset + turn * min(depth, 0.5 / pool.low.w)), own_distance);
  }
  added = vec4(pixel + clear * behind.rgb, 0);
  passed = vec4(clear * (1 - behind.w));
}
