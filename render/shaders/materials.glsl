// Wood, brick, metal, marble, styrofoam, concrete and turf. All are made of one course of pieces and three octaves of
// noise, since a software renderer pays for every material at every pixel.
#include "courses.glsl"

struct Coat {
  vec3 colour;
  float gloss;
  float metal;
  float height;  // Of its bumps, in metres.
};

// What a material asks for. Lengths are in metres.
struct Recipe {
  vec2 piece;
  float stagger;
  float half_joint;
  vec3 frequencies;
};

// What it gets.
struct Stuff {
  Course course;
  vec4 chance;  // Of the piece, from -0.5 to 0.5.
  vec3 grain;   // The octaves, from -1 to 1.
  float blur;
};

const vec2 one_piece = vec2(1e6);

Recipe recipe_of(float substance, bool is_level) {
  bool is_slab = is_level && pattern.y > 0;
  bool is_wall = is_scenery() && pattern.x == marking_edges;
  return substance == wood     ? Recipe(is_ball() ? one_piece : vec2(3.2, 0.19), 0.37, 0.004, vec3(7, 75, 190))
         : substance == brick  ? Recipe(is_level ? vec2(0.4, 0.2) : vec2(0.4, 0.135), 0.5, 0.009, vec3(0.8, 17, 70))
         : substance == metal  ? Recipe(pattern.x == marking_edges ? vec2(1.3) : one_piece, 0, 0.004, vec3(1.6, 7, 260))
         : substance == marble ? Recipe(is_slab || is_wall ? vec2(1.5) : one_piece, 0, 0.004, vec3(1.1, 4.7, 19))
         : substance == styrofoam ? Recipe(one_piece, 0, 0, vec3(5, 42, 57))
         : substance == turf      ? Recipe(one_piece, 0, 0, vec3(0.45, 9, 45))
                                  : Recipe(is_wall && !is_level ? vec2(2.4, 1.2) : one_piece, 0.5, 0.006, vec3(0.45, 3.3, 48));
}

// Turns the sheet so that x runs along a board. On a crate that may be a batten, and `sunk` is the gap to the nearest.
Sheet along_boards(Sheet sheet, bool is_level, out float sunk) {
  sunk = 1e6;
  if (pattern.x == marking_quarters) {
    return is_level ? sheet : turned(sheet);
  }
  bool is_crate = pattern.x == marking_edges && !is_scenery() && smallest(extent.xyz) > 0.45 * largest(extent.xyz);
  if (!is_crate) {
    return sheet.room.y > 1.01 * sheet.room.x ? turned(sheet) : sheet;
  }
  float batten = 0.24 * smallest(extent.xyz);
  vec2 inside = sheet.room - abs(sheet.place) - batten;
  vec2 slant = normalize(sheet.room);
  vec2 braced = vec2(dot(sheet.place, slant), dot(sheet.place, vec2(-slant.y, slant.x)));
  float beside = is_level ? 1e6 : abs(braced.y) - 0.5 * batten;
  sunk = min(min(inside.x, inside.y), beside);
  vec2 room = vec2(4 * batten, 0.5 * batten);
  return inside.y < 0   ? Sheet(vec2(0.3 * sheet.place.x, inside.y + 0.5 * batten), room, sheet.blur)
         : inside.x < 0 ? Sheet(vec2(0.3 * sheet.place.y + batten, inside.x + 0.5 * batten), room, sheet.blur.yx)
         : beside < 0   ? Sheet(braced * vec2(0.3, 1), room, vec2(0.7 * length(sheet.blur)))
                        : sheet;
}

Coat wood_coat(Stuff stuff, float across, float sunk) {
  float rings = 38 * across + 2.6 * stuff.grain.x;
  float late = abs(2 * fract(rings) - 1);
  late = mix(0.33, late * late, sharpness(75 * stuff.blur));
  float dark = 0.42 * late + 0.16 * stuff.grain.y + 0.1 * stuff.grain.z + 0.14 * stuff.grain.x + 0.4 * stuff.chance.x;
  vec3 colour = paint.rgb * (1.08 - dark * vec3(0.8, 0.98, 1.1)) * (1 - 0.8 * stuff.course.joint);
  // The boards of a crate lie in the shade of its battens.
  float depth = 0.1 * smallest(extent.xyz);
  float inside = sunk < 1e5 ? clamp(0.5 + sunk / stuff.blur, 0, 1) : 0;
  colour *= mix(1, mix(0.42, 0.8, clamp(sunk / depth + stuff.blur / depth - 0.2, 0, 1)), inside);
  return Coat(colour, 0.3 - 0.15 * late, 0, 0.0005 * stuff.grain.y);
}

Coat brick_coat(Stuff stuff, float scale) {
  vec3 clay = paint.rgb * (1 + 0.55 * stuff.chance.x + stuff.chance.y * vec3(0, 0.3, 0.25));
  clay *= stuff.chance.z > 0.42 ? vec3(0.6, 0.68, 0.8) : vec3(1);
  float wear = 1 + 0.16 * stuff.grain.x + 0.13 * stuff.grain.y + 0.1 * stuff.grain.z;
  vec3 mortar = vec3(0.36, 0.33, 0.28) * min(4 * largest(paint.rgb), 1);
  float rise = smoothstep(0.004, 0.02, min(stuff.course.gap.x, stuff.course.gap.y) / scale);
  return Coat(wear * mix(clay, mortar, stuff.course.joint), 0.05, 0,
              0.006 * rise * sharpness(60 * stuff.blur) + 0.002 * stuff.grain.y + 0.0007 * stuff.grain.z);
}

Coat metal_coat(Stuff stuff, float scale) {
  // Plates are riveted at their corners.
  float from_rivet = length(stuff.course.gap / scale - 0.07);
  float rivet = pattern.x == marking_edges ? clamp((0.02 - from_rivet) / stuff.blur + 0.5, 0, 1) : 0;
  rivet *= sharpness(20 * stuff.blur);
  float tarnish = 0.09 * stuff.grain.x + 0.04 * stuff.grain.y + 0.07 * stuff.grain.z + 0.14 * stuff.chance.x;
  vec3 colour = paint.rgb * (1 + tarnish) * (1 - 0.7 * stuff.course.joint) * (1 - 0.45 * rivet);
  return Coat(colour, paint.a + 0.6 * tarnish, 0.7, 0.002 * stuff.grain.x + 0.3 * rivet * max(0.02 - from_rivet, 0));
}

Coat marble_coat(Stuff stuff, vec3 place) {
  float band = dot(place, vec3(0.55, 0.7, 0.4)) + dot(stuff.grain, vec3(0.42, 0.11, 0.035));
  vec2 gap = abs(fract(band * vec2(1, 2.3) + stuff.grain.y * vec2(0, 0.4)) - 0.5);
  // A vein that is spread over a pixel keeps its weight.
  vec2 width = vec2(0.022, 0.03) + vec2(1.3, 3) * stuff.blur;
  vec2 veins = vec2(0.022, 0.03) / width * max(1 - gap / width, 0);
  float dark = (0.4 + 0.3 * stuff.grain.y) * veins.x + 0.18 * veins.y + 0.04 * stuff.grain.y;
  dark += (0.2 + 0.12 * stuff.grain.z) * max(1 - 5 * gap.x, 0) * sharpness(4 * stuff.blur);
  vec3 colour = paint.rgb * (1 + 0.16 * stuff.chance.x - dark * vec3(1, 0.97, 0.88)) * (1 - 0.6 * stuff.course.joint);
  return Coat(colour, paint.a, 0, 0);
}

// Beads show where either octave passes through 0.
Coat styrofoam_coat(Stuff stuff) {
  float bead = mix(0.6, min(4 * min(abs(stuff.grain.y), abs(stuff.grain.z) + (quality > low ? 0 : 1)), 1),
                   sharpness(110 * stuff.blur));
  return Coat(paint.rgb * (0.86 + 0.14 * bead + 0.03 * stuff.grain.x), 0.15, 0, 0.0012 * bead);
}

Coat ground_coat(Stuff stuff, float substance) {
  vec3 weights = substance == turf ? vec3(0.3, 0.3, 0.35) : vec3(0.075, 0.05, 0.07);
  float shade = (1 + dot(stuff.grain, weights) + 0.06 * stuff.chance.x) * (1 - 0.3 * stuff.course.joint);
  return substance == plain ? Coat(paint.rgb, paint.a, 0, 0) : Coat(paint.rgb * shade, paint.a, 0, 0.0005 * stuff.grain.z);
}

Coat coat_of(vec3 face, vec3 blur) {
  float substance = pattern.z;
  bool is_level = abs(face.y) > 0.75;
  // Small things have a finer pattern.
  float scale = clamp(largest(extent.xyz) / 0.3, 0.01, 1);
  Recipe recipe = recipe_of(substance, is_level);
  Sheet sheet = sheet_of(face, blur);
  float sunk;
  Sheet boards = along_boards(sheet, is_level, sunk);
  sheet = substance == wood ? boards : sheet;

  Stuff stuff;
  stuff.course = lay(sheet, scale * recipe.piece, recipe.stagger, scale * recipe.half_joint);
  bool is_laid = recipe.piece != one_piece;
  stuff.course.joint = is_laid ? stuff.course.joint : 0;
  vec4 chance = is_laid ? chances(stuff.course.cell + floor(999 * extent.w)) - 0.5 : vec4(0);
  stuff.chance = chance * stuff.course.sharp;
  stuff.blur = (substance == wood ? sheet.blur.y : 0.6 * length(blur)) / scale;

  // Each board and slab is cut from another part of the block.
  vec3 place = local / scale + 37 * fract(extent.w) + (substance == marble ? 9 * chance.xyz : vec3(0));
  vec3 in_board = is_ball() ? place.yxz : vec3(sheet.place / scale, 37 * extent.w + 20 * chance.y);
  place = substance == wood ? in_board * vec3(0.1, 1, 1) : place;
  vec3 brushed = substance == metal ? vec3(0.03, 1, 0.03) : vec3(1);
  stuff.grain = vec3(noise(place * recipe.frequencies.x), noise(place.zxy * recipe.frequencies.y),
                     quality > low ? noise(place * brushed * recipe.frequencies.z) : 0);
  stuff.grain *= clamp(1.4 - 1.6 * stuff.blur * recipe.frequencies, 0, 1);

  Coat coat = substance == wood        ? wood_coat(stuff, place.y, sunk)
              : substance == brick     ? brick_coat(stuff, scale)
              : substance == metal     ? metal_coat(stuff, scale)
              : substance == marble    ? marble_coat(stuff, place)
              : substance == styrofoam ? styrofoam_coat(stuff)
                                       : ground_coat(stuff, substance);
  coat.height *= scale;
  return coat;
}
