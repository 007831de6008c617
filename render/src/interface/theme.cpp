#include "interface/theme.hpp"

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

namespace pawl::render {
namespace {

// In pixels at scale 1.
constexpr float body_height = 17;
constexpr float heading_height = 22;
constexpr float title_height = 52;

// The standard asks compilers for literals of only 64 KiB, but a list of numbers takes them many times as long.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Woverlength-strings"
constexpr char plain_font[] =
#include "fonts/DejaVuSans.inc"
    ;
constexpr char bold_font[] =
#include "fonts/DejaVuSans-Bold.inc"
    ;
#pragma GCC diagnostic pop

constexpr ImWchar alphabets[] = {0x0020, 0x024f,  // Latin
                                 0x0370, 0x04ff,  // Greek and Cyrillic
                                 0x1ea0, 0x1eff,  // Vietnamese
                                 0x2010, 0x2027,  // Punctuation
                                 0x20ac, 0x20ac,  // Euro
                                 0x2190, 0x2195,  // Arrows
                                 0x2212, 0x2212,  // Minus
                                 0x25a0, 0x25cf,  // Shapes
                                 0xfffd, 0xfffd,  // Stands for all the rest
                                 0};

void add_font(std::span<const char> file, float height, const ImWchar* letters) {
  ImFontAtlas& fonts = *ImGui::GetIO().Fonts;
  ImFontConfig config;
  config.SizePixels = std::round(height);
  // Large letters are smooth enough as they are, and the atlas must stay within what every device can hold.
  config.OversampleH = height < 2 * body_height ? 2 : 1;
  // The atlas takes a copy.
  config.FontDataOwnedByAtlas = false;
  fonts.AddFontFromMemoryTTF(const_cast<char*>(file.data()),  // NOLINT(*-const-cast)
                             static_cast<int>(file.size()), config.SizePixels, &config, letters);
}

void set_colours(ImGuiStyle& style) {
  constexpr ImU32 panel = IM_COL32(19, 23, 32, 244);
  constexpr ImU32 field = IM_COL32(38, 46, 61, 255);
  constexpr ImU32 raised = IM_COL32(50, 61, 81, 255);
  constexpr ImU32 hovered = IM_COL32(66, 84, 114, 255);
  constexpr ImU32 chosen = IM_COL32(40, 108, 196, 255);
  constexpr ImU32 lit = IM_COL32(58, 130, 222, 255);
  constexpr ImU32 line = IM_COL32(255, 255, 255, 28);
  constexpr ImU32 clear = 0;
  constexpr std::pair<ImGuiCol, ImU32> colours[] = {{ImGuiCol_Text, ink::text},
                                                    {ImGuiCol_TextDisabled, ink::faint},
                                                    {ImGuiCol_WindowBg, panel},
                                                    {ImGuiCol_PopupBg, field},
                                                    {ImGuiCol_Border, line},
                                                    {ImGuiCol_Separator, line},
                                                    {ImGuiCol_FrameBg, field},
                                                    {ImGuiCol_FrameBgHovered, raised},
                                                    {ImGuiCol_FrameBgActive, raised},
                                                    {ImGuiCol_TitleBg, field},
                                                    {ImGuiCol_TitleBgActive, raised},
                                                    {ImGuiCol_TitleBgCollapsed, field},
                                                    {ImGuiCol_Button, raised},
                                                    {ImGuiCol_ButtonHovered, hovered},
                                                    {ImGuiCol_ButtonActive, chosen},
                                                    {ImGuiCol_Header, chosen},
                                                    {ImGuiCol_HeaderHovered, hovered},
                                                    {ImGuiCol_HeaderActive, chosen},
                                                    {ImGuiCol_CheckMark, ink::accent},
                                                    {ImGuiCol_SliderGrab, chosen},
                                                    {ImGuiCol_SliderGrabActive, chosen},
                                                    {ImGuiCol_NavHighlight, ink::accent},
                                                    {ImGuiCol_ScrollbarBg, clear},
                                                    {ImGuiCol_ScrollbarGrab, raised},
                                                    {ImGuiCol_TableHeaderBg, clear},
                                                    {ImGuiCol_TableBorderLight, line},
                                                    {ImGuiCol_TableBorderStrong, line},
                                                    {ImGuiCol_PlotLines, ink::accent},
                                                    {ImGuiCol_PlotHistogram, chosen},
                                                    {ImGuiCol_ResizeGrip, line},
                                                    {ImGuiCol_TabHovered, lit}};
  for (const auto& [part, colour] : colours) {
    style.Colors[part] = ImGui::ColorConvertU32ToFloat4(colour);
  }
}

}  // namespace

ImU32 faded(ImU32 colour, float share) {
  ImVec4 parts = ImGui::ColorConvertU32ToFloat4(colour);
  parts.w *= std::clamp(share, 0.0F, 1.0F);
  return ImGui::ColorConvertFloat4ToU32(parts);
}

ImFont* font(Font which) { return ImGui::GetIO().Fonts->Fonts[static_cast<int>(which)]; }

float em(float count) { return std::round(count * font(Font::body)->FontSize); }

void apply_theme(float scale) {
  ImGuiStyle style;
  set_colours(style);
  style.WindowPadding = {16, 14};
  style.FramePadding = {10, 6};
  style.ItemSpacing = {10, 8};
  style.CellPadding = {8, 4};
  style.WindowRounding = 8;
  style.ChildRounding = style.PopupRounding = style.FrameRounding = style.GrabRounding = 5;
  style.ScrollbarSize = 11;
  style.ScaleAllSizes(scale);
  ImGui::GetStyle() = style;

  ImFontAtlas& fonts = *ImGui::GetIO().Fonts;
  fonts.Clear();
  add_font(plain_font, scale * body_height, alphabets);
  add_font(bold_font, scale * heading_height, alphabets);
  add_font(bold_font, scale * title_height, fonts.GetGlyphRangesDefault());
}

}  // namespace pawl::render
