#include "screens/panels/widgets.hpp"

#include <algorithm>
#include <cfloat>

#include "screens/screen_tuning.hpp"

namespace pawl::app {

Panel::Panel(const char* id, Kind kind, ImVec2 anchor, ImVec2 size) {
  const float margin = em(0.7F);
  const ImVec2 window = ImGui::GetIO().DisplaySize;
  const ImVec2 room{std::max(window.x - 2 * margin, em()), std::max(window.y - 2 * margin, em())};
  ImGui::SetNextWindowPos({margin + anchor.x * room.x, margin + anchor.y * room.y}, ImGuiCond_Always, anchor);
  ImGui::SetNextWindowSizeConstraints({0, 0}, room);
  ImGui::SetNextWindowSize(size);
  ImGuiWindowFlags flags =
      ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoCollapse;
  if (kind == Kind::display) {
    flags |= ImGuiWindowFlags_NoInputs | ImGuiWindowFlags_NoFocusOnAppearing;
    ImGui::SetNextWindowBgAlpha(0.88F);
  }
  ImGui::Begin(id, nullptr, flags);
}

Dock::Dock(const char* id, ImVec2 place, ImVec2 pivot, ImVec2 most) {
  ImGui::SetNextWindowPos(place, ImGuiCond_Always, pivot);
  ImGui::SetNextWindowSizeConstraints({0, 0}, {FLT_MAX, std::max(most.y, em(3))});
  ImGui::SetNextWindowSize({std::max(most.x, em()), 0});
  ImGui::SetNextWindowBgAlpha(0.92F);
  ImGui::Begin(id, nullptr,
               ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove |
                   ImGuiWindowFlags_NoNav | ImGuiWindowFlags_NoFocusOnAppearing |
                   ImGuiWindowFlags_NoBringToFrontOnFocus);
}

void heading(std::string_view text, render::Font font) {
  ImGui::PushFont(render::font(font));
  label(text);
  ImGui::PopFont();
}

void label(std::string_view text, ImU32 colour) {
  ImGui::PushStyleColor(ImGuiCol_Text, colour);
  ImGui::TextUnformatted(render::one_line(text).c_str());
  ImGui::PopStyleColor();
}

void right_label(std::string_view text, ImU32 colour) {
  const float spare = ImGui::GetContentRegionAvail().x - ImGui::CalcTextSize(render::one_line(text).c_str()).x;
  ImGui::SetCursorPosX(ImGui::GetCursorPosX() + std::max(spare, 0.0F));
  label(text, colour);
}

void paragraph(std::string_view text, ImU32 colour) {
  ImGui::PushTextWrapPos();
  label(text, colour);
  ImGui::PopTextWrapPos();
}

bool list_row(int index, std::string_view text, std::string_view detail, bool chosen, ImU32 colour) {
  const ImVec2 low = ImGui::GetCursorScreenPos();
  const float right = low.x + ImGui::GetContentRegionAvail().x;
  ImGui::PushID(index);
  const bool clicked = ImGui::Selectable("", chosen);
  ImGui::PopID();
  const std::string aside = render::one_line(detail);
  const float middle = right - ImGui::CalcTextSize(aside.c_str()).x;
  const ImVec4 room{low.x, low.y, middle - em(0.5F), low.y + em()};
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  canvas.AddText(nullptr, 0, low, colour, render::one_line(text).c_str(), nullptr, 0, &room);
  canvas.AddText({middle, low.y}, chosen ? ink::text : ink::faint, aside.c_str());
  return clicked;
}

void show_banner(std::string_view text) {
  const ImVec2 window = ImGui::GetIO().DisplaySize;
  ImGui::PushFont(render::font(render::Font::heading));
  render::show_caption(text, {window.x / 2, window.y / 4}, {0.5F, 0.5F});
  ImGui::PopFont();
}

void show_hint(std::string_view text) {
  const ImVec2 window = ImGui::GetIO().DisplaySize;
  // In a narrow window it goes under the crosshair, clear of the life bar.
  const float width = ImGui::CalcTextSize(text.data(), text.data() + text.size()).x;
  const bool fits = window.x - width > 2 * em(tuning::life_bar_width + 1.5F);
  render::show_caption(text, {window.x / 2, fits ? window.y - em(0.7F) : window.y / 2 + em(4)}, {0.5F, 1});
}

bool is_navigating() { return ImGui::GetIO().NavVisible; }

bool entered() {
  const auto pressed = [](ImGuiKey key) { return ImGui::IsKeyPressed(ImGui::GetKeyIndex(key), false); };
  return is_navigating() && ImGui::IsItemFocused() && (pressed(ImGuiKey_Enter) || pressed(ImGuiKey_KeyPadEnter));
}

bool button(const char* text, float width) {
  return ImGui::Button(text, {width < 0 ? -FLT_MIN : width, em(2.1F)}) || entered();
}

bool main_button(const char* text, float width) {
  ImGui::PushStyleColor(ImGuiCol_Button, ImGui::GetColorU32(ImGuiCol_ButtonActive));
  ImGui::PushStyleColor(ImGuiCol_ButtonHovered, ImGui::GetColorU32(ImGuiCol_TabHovered));
  const bool pressed = button(text, width);
  ImGui::PopStyleColor(2);
  return pressed;
}

void form_row(std::string_view name) {
  const float left = ImGui::GetCursorPosX();
  ImGui::AlignTextToFramePadding();
  label(name, ink::faint);
  ImGui::SameLine();
  ImGui::SetCursorPosX(left + em(7));
  ImGui::SetNextItemWidth(-FLT_MIN);
}

bool text_field(const char* id, std::string& text, std::size_t most_bytes, const char* hint,
                ImGuiInputTextFlags flags) {
  text.resize(most_bytes + 1);
  text.back() = '\0';
  const bool ended =
      ImGui::InputTextWithHint(id, hint, text.data(), text.size(), flags | ImGuiInputTextFlags_EnterReturnsTrue);
  text.resize(text.find('\0'));
  return ended;
}

}  // namespace pawl::app
