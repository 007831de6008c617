// How the interface looks.
#pragma once

#include <imgui.h>

#include <cstdint>

namespace pawl::render {

namespace ink {
inline constexpr ImU32 text = IM_COL32(255, 255, 255, 255);
inline constexpr ImU32 faint = IM_COL32(156, 168, 186, 255);
inline constexpr ImU32 notice = IM_COL32(186, 208, 236, 255);
inline constexpr ImU32 accent = IM_COL32(96, 176, 255, 255);
inline constexpr ImU32 good = IM_COL32(104, 211, 145, 255);
inline constexpr ImU32 warning = IM_COL32(250, 196, 92, 255);
inline constexpr ImU32 bad = IM_COL32(255, 112, 104, 255);
/// Behind text that lies straight on the scene.
inline constexpr ImU32 plate = IM_COL32(14, 18, 26, 170);
}  // namespace ink

/// The colour, with its opacity multiplied by `share`.
ImU32 faded(ImU32 colour, float share);

/// The title has ASCII and Latin-1 only. The others also have the rest of Latin, Greek, Cyrillic and common signs.
enum class Font : std::uint8_t { body, heading, title };
ImFont* font(Font which);

/// In pixels: so many heights of the body font. Layouts are measured in these, and so fit any density of screen.
float em(float count = 1);

/// Sets the colours, sizes and fonts, between frames.
void apply_theme(float scale);

}  // namespace pawl::render
