// What shape.vert hands to its fragment shaders. Each defines DIRECTION first.

layout(location = 0) DIRECTION vec3 offset;
layout(location = 1) DIRECTION vec3 local;
layout(location = 2) DIRECTION vec3 local_normal;
layout(location = 3) DIRECTION vec4 gaps;           // To the creases along the triangle's edges. w: thickness
layout(location = 4) flat DIRECTION vec4 rotation;
layout(location = 5) flat DIRECTION vec4 fitting;   // xyz: scale; w: stretch
layout(location = 6) flat DIRECTION vec4 paint;     // rgb: linear colour; a: gloss
layout(location = 7) flat DIRECTION vec4 pattern;   // marking, the side of a floor's tiles or 0, substance, taper
layout(location = 8) flat DIRECTION vec4 extent;    // Half the size of the bounds. w: a chance, plus 1 for scenery

// As in palette.hpp.
const float plain = 0;
const float metal = 1;
const float marble = 2;
const float glass = 3;
const float brick = 4;
const float wood = 5;
const float styrofoam = 6;
const float concrete = 7;
const float turf = 8;
const float bulb = 9;
