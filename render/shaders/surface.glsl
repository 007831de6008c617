// What shape.vert hands to shape.frag. Each defines DIRECTION first.

layout(location = 0) DIRECTION vec3 offset;
layout(location = 1) DIRECTION vec3 normal;
layout(location = 2) DIRECTION vec3 local;
layout(location = 3) flat DIRECTION vec3 local_normal;  // Only meaningful on a flat face.
layout(location = 4) flat DIRECTION vec4 fitting;       // xyz: scale; w: stretch
layout(location = 5) flat DIRECTION vec4 paint;         // rgb: linear colour; a: gloss
layout(location = 6) flat DIRECTION vec2 pattern;       // x: marking; y: the side of a floor's tiles, or 0
