// What shape.vert hands to its fragment shaders. Each defines DIRECTION first.

layout(location = 0) DIRECTION vec3 offset;
layout(location = 1) DIRECTION vec3 normal;
layout(location = 2) DIRECTION vec3 local;
layout(location = 3) DIRECTION vec3 local_normal;
layout(location = 4) flat DIRECTION vec4 fitting;       // xyz: scale; w: stretch
layout(location = 5) flat DIRECTION vec4 paint;         // rgb: linear colour; a: gloss
layout(location = 6) flat DIRECTION vec4 pattern;       // marking, the side of a floor's tiles or 0, line width, taper
layout(location = 7) DIRECTION vec3 gaps;               // To the creases along the triangle's edges.
