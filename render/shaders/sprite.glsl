// The forms of a sprite, as in sprites.hpp.

const float form_glow = 0;
const float form_puff = 1;
const float form_ring = 2;
