// The steps of a picture, in order. Each has a source file of its own, and does nothing if the list has nothing for it.
#pragma once

#include "passes/studio.hpp"

namespace pawl::render {

// These fill images of their own.
/// Depth as the sun sees it. The cascades are the quarters of one image.
void draw_sun_shadows(Studio& studio, const DrawList& list);
/// Only the faces that are out of date.
void draw_lamp_shadows(Studio& studio, const DrawList& list);
void draw_mirror(Studio& studio, const DrawList& list, Canvas& canvas);

// These draw on the scene's canvas.
void draw_shapes(Studio& studio, const Batches& shapes, const DrawList& list);
void draw_grass(Studio& studio, const DrawList& list);
/// Fills what is still empty.
void draw_sky(Studio& studio);
void draw_pictures(Studio& studio, const DrawList& list);
void draw_marks(Studio& studio, const DrawList& list);

/// From the backdrop's depth, while the canvas is paused.
void measure_occlusion(Studio& studio);
void darken_contacts(Studio& studio);
/// The skin of water and ice. The earlier passes have already dimmed what lies in it.
void draw_water(Studio& studio, const DrawList& list);
void draw_glass(Studio& studio, const DrawList& list);
/// Effects and the glow of lamps.
void draw_sprites(Studio& studio, const DrawList& list);

// These write to the picture, and leave it in Use::colour. The first two take the scene from Binding::finished.
void stretch(Studio& studio, const Target& target);
void blur_dive(Studio& studio, const Target& target);
void draw_text(Studio& studio, const DrawList& list, const Target& target);

}  // namespace pawl::render
