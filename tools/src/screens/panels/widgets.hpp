// The parts that panels are made of. Whatever takes a string_view shows any bytes as plain text.
#pragma once

#include <string>
#include <string_view>

#include "interface/captions.hpp"

namespace pawl::app {

using render::em;
namespace ink = render::ink;

/// A window of Dear ImGui for as long as it lives. It fits its content, and scrolls if that is too high.
class Panel {
 public:
  enum class Kind : std::uint8_t {
    menu,     ///< It takes the mouse and the focus.
    display,  ///< It only shows things.
  };

  /// `anchor` goes from {0, 0} for the top left of the window to {1, 1}. A height of 0 fits the content.
  Panel(const char* id, Kind kind, ImVec2 anchor, ImVec2 size);
  Panel(const Panel&) = delete;
  Panel& operator=(const Panel&) = delete;
  ~Panel() { ImGui::End(); }
};

/// A panel of tools beside the scene, which is for the mouse: it never takes the keyboard's or the gamepad's focus.
class Dock {
 public:
  /// `pivot` says which of its points lies at `place`. It fits its content, and scrolls past the height of `most`.
  Dock(const char* id, ImVec2 place, ImVec2 pivot, ImVec2 most);
  Dock(const Dock&) = delete;
  Dock& operator=(const Dock&) = delete;
  ~Dock() { ImGui::End(); }
};

void heading(std::string_view text, render::Font font = render::Font::heading);
/// One line, which its cell or panel cuts off.
void label(std::string_view text, ImU32 colour = ink::text);
void right_label(std::string_view text, ImU32 colour = ink::text);
void paragraph(std::string_view text, ImU32 colour = ink::text);
/// A row of a list, with a second text at its right. True when clicked. `index` tells it from the other rows.
bool list_row(int index, std::string_view text, std::string_view detail, bool chosen, ImU32 colour = ink::text);
/// Large, in the upper middle of the window.
void show_banner(std::string_view text);
/// Small, at the foot of the window.
void show_hint(std::string_view text);

/// Whether the keyboard or a gamepad has marked a widget.
bool is_navigating();
/// Whether Enter was pressed with the last widget marked. Dear ImGui itself takes only Space.
bool entered();
/// A width below 0 fills the row.
bool button(const char* text, float width = 0);
/// For what the user most likely came to do.
bool main_button(const char* text, float width = 0);

/// Starts a row of a form. The next widget fills the rest of it.
void form_row(std::string_view name);
/// True when Enter ends the editing.
bool text_field(const char* id, std::string& text, std::size_t most_bytes, const char* hint = "",
                ImGuiInputTextFlags flags = 0);

}  // namespace pawl::app
