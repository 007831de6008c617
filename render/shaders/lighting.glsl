// How a surface looks in the light of the sun, the sky and the lamps.
#include "scene.glsl"
#include "noise.glsl"
#include "daylight.glsl"
#include "surroundings.glsl"
#include "shadows.glsl"
#include "lamps.glsl"
#include "indirect.glsl"
#include "water.glsl"

// A point of a surface, as the light finds it.
struct Patch {
  vec3 offset;
  vec3 normal;  // Of the shape.
  vec3 facing;  // With the bumps of its material.
  float gloss;  // From 0 for matt to 1 for polished.
  bool is_scenery;
};

// What arrives there, before the surface's colour has its say.
struct Light {
  vec3 scattered;
  vec3 highlights;
  float sun;  // The share of it that is not in shadow.
  Ambience ambience;
};

// 0 head on, and 1 at a glance: the shape of Schlick's approximation to Fresnel's reflection.
float glance(vec3 sight, vec3 facing) {
  float rest = max(1 - abs(dot(sight, facing)), 0);
  return rest * rest * rest;
}

// Trowbridge and Reitz's distribution, with Kelemen's visibility.
float highlight(Patch place, vec3 sight, vec3 to_light) {
  float roughness = mix(0.8, 0.16, place.gloss);
  float spread = roughness * roughness * roughness * roughness;
  vec3 halfway = to_light - sight;
  float span = max(dot(halfway, halfway), 0.3);
  float alignment = dot(halfway, place.facing);
  float lobe = min(alignment * alignment / span, 1) * (spread - 1) + 1;
  return spread / (lobe * lobe * span);
}

Light light_on(Patch place, vec3 sight, float chance, bool soft) {
  Light light;
  light.ambience = ambience_at(place.offset, place.facing, place.is_scenery ? 0.5 : 0.02);
  vec3 to_sun = -scene.sun_forward.xyz;
  // A bump cannot catch the sun on a side that is turned away from it.
  light.sun = sunlight(place.offset, place.normal, chance, soft) * clamp(12 * dot(place.normal, to_sun), 0, 1);
  vec3 sun = scene.sun_colour * (max(dot(place.facing, to_sun), 0) * light.sun);
  light.scattered = light.ambience.light + sun;
  light.highlights = sun * highlight(place, sight, to_sun);
  if (has_lamps) {
    // The test stands last, so that a software renderer goes round no more often than it has to.
    uint left = lamps_reaching(place.offset, place.normal);
    do {
      Lamp lamp = lamps[max(findLSB(left), 0)];
      vec3 way = lamp.place.xyz - place.offset;
      float gap = max(length(way), 1e-6);
      float fade = max(1 - gap * lamp.place.w, 0);
      float share = fade * fade * max(dot(way, place.facing) / gap, 0) * lamplight(lamp, -way, place.normal);
      vec3 arrived = left != 0 ? lamp.colour * share : vec3(0);
      light.scattered += arrived;
      light.highlights += quality > low ? arrived * highlight(place, sight, way / gap) : vec3(0);
      left &= left - 1;
    } while (left != 0);
  }
  return light;
}

// What a mirror would show: the sky where that is open, and otherwise the light all around.
vec3 surroundings_in(vec3 mirrored, float gloss, Light light) {
  float blur = 0.7 - 0.66 * gloss;
  vec3 sky = mix(light.scattered * 0.4, sky_colour(abs(mirrored.y) + 0.4 * blur), light.ambience.openness);
  return mix(light.ambience.below, sky, smoothstep(-blur, blur, mirrored.y));
}

// The light that leaves a surface towards the eye. A metal colours what it mirrors, and scatters little.
vec3 leaving(Light light, Patch place, vec3 sight, vec3 colour, float metal) {
  vec3 mirroring = mix(vec3(0.05 * min(3 * place.gloss, 1)), colour, metal);
  vec3 mirrored = surroundings_in(reflect(sight, place.facing), place.gloss, light);
  float rim = 0.6 * place.gloss * place.gloss * glance(sight, place.facing);
  return (1 - rim) * ((1 - metal) * colour * light.scattered + mirroring * mirrored) + rim * mirrored +
         mirroring * light.highlights;
}

// The pixel for light that leaves `offset`. `sun` is as in Light.
vec4 seen(vec3 light, vec3 offset, float sun) {
  return develop(through_haze(through_water(light, offset, sun), sight_of(offset)));
}
