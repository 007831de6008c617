// The forms of a sprite, as in sprites.hpp. The first two shine by themselves.

const float form_glow = 0;
const float form_flame = 1;
const float form_puff = 2;
const float form_ring = 3;
const float form_drop = 4;
const float form_bubble = 5;
