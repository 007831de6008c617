// Text that lies straight on the scene, under all panels. These take any bytes, within a frame of Dear ImGui.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "interface/theme.hpp"
#include "view/lens.hpp"

namespace pawl::render {

/// Safe to lay out: control characters become spaces, and what is past `most_bytes` is cut off.
std::string one_line(std::string_view text, std::size_t most_bytes = 1024);

/// One line on a plate. `pivot` says which point of the plate lies at `place`: {0.5, 1} is the middle of its foot.
void show_caption(std::string_view text, ImVec2 place, ImVec2 pivot, ImU32 colour = ink::text,
                  ImDrawList& canvas = *ImGui::GetBackgroundDrawList());

enum class Corner : std::uint8_t { top_left, bottom_left };
/// Long lines wrap, and those that do not fit are left out.
void show_lines(std::span<const std::string> lines, Corner corner);

/// Over every player but the followed one, unless scenery hides them.
void show_names(const Lens& lens);

}  // namespace pawl::render
