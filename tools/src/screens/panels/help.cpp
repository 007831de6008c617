#include "screens/panels/help.hpp"

#include "screens/panels/widgets.hpp"

namespace pawl::app {
namespace {

void show_section(const HelpSection& section) {
  label(section.title, ink::accent);
  const float left = ImGui::GetCursorPosX();
  const float keys_width = em(9.5F);
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {em(0.6F), em(0.25F)});
  for (const std::string_view line : section.lines) {
    const std::size_t colon = line.find(": ");
    if (colon != std::string_view::npos) {
      ImGui::PushTextWrapPos(left + keys_width);
      label(line.substr(0, colon));
      ImGui::PopTextWrapPos();
      ImGui::SameLine();
      ImGui::SetCursorPosX(left + keys_width + em(0.5F));
    }
    paragraph(line.substr(colon != std::string_view::npos ? colon + 2 : 0), ink::faint);
  }
  ImGui::PopStyleVar();
  ImGui::Dummy({0, em(0.2F)});
}

}  // namespace

HelpSection camera_help(bool diagram) {
  if (diagram) {
    return {"Diagram", {"W A S D, mouse: pan", "Wheel, E, Q: zoom", "O: see it whole"}};
  }
  return {"Camera",
          {"C: fly free, or follow", "N: follow the next player", "O: overview", "W A S D, E, Q: fly, rise and sink",
           "Wheel: distance, or flying speed"}};
}

HelpSection debugging_help() {
  return {"Debugging", {"F4: inspector; click a body", "F5 to F9: contacts, joints, bounds, sleep, sight"}};
}

Help replay_help(bool diagram) {
  Help help{{"Replay",
             {"Space: pause", "Left, Right: 5 s back or on", "Shift + Left, Right: the last or the next event",
              "Comma, Period: one tick back or on", "Up, Down: speed", "Home, End: the ends", "Tab: scores, while held",
              "F12: screenshot"}},
            debugging_help(),
            camera_help(diagram),
            {"Gamepad",
             {"A: pause", "D-pad: as the arrows", "LB, RB: one tick back or on", "Y: follow the next player",
              "Right stick click: fly free, or follow", "Back, Start: scores and menu"}}};
  if (!diagram) {
    help[2].lines.insert(help[2].lines.begin(), "Right button, held: look round");
  }
  return help;
}

Help game_help(const AppDef& app, const ScreenDef& screen, bool diagram) {
  Help help;
  const bool playing = screen.playing && !diagram;
  if (playing) {
    help.push_back({"Playing", {"W A S D, mouse: move and aim", "Shift, Space: run and jump"}});
    help.back().lines.insert(help.back().lines.end(), app.controls.begin(), app.controls.end());
  }
  help.push_back({"Match", {"Tab: scores, while held", "P: pause", "F3: graphs", "F12: screenshot", "Esc: menu"}});
  if (screen.shared) {
    help.back().lines.insert(help.back().lines.begin(), "Enter: chat, or /help for commands");
  } else {
    help.back().lines.insert(help.back().lines.begin() + 2, "Period: one tick, while paused");
  }
  help.push_back(camera_help(diagram));
  if (playing) {
    help.push_back({"Gamepad",
                    {"Sticks: move and aim", "Left stick click, A: run and jump", "RT, LT: as left and right click",
                     "X: as E", "LB, Y, RB, B: as Q, R, G and T", "D-pad: as 1 to 4, clockwise from up",
                     "Back, Start: scores and menu", "Right stick click: fly free, or follow"}});
  }
  help.push_back(debugging_help());
  return help;
}

void show_help_inside(const Help& help) {
  const bool wide = ImGui::GetContentRegionAvail().x > em(0.8F * help_width);
  if (!ImGui::BeginTable("help", wide ? 2 : 1)) {
    return;
  }
  ImGui::TableNextColumn();
  for (std::size_t index = 0; index < help.size(); ++index) {
    if (index == (help.size() + 1) / 2) {
      ImGui::TableNextColumn();
    }
    show_section(help[index]);
  }
  ImGui::EndTable();
}

void show_help(const Help& help) {
  const Panel panel("help", Panel::Kind::display, {0.5F, 0.5F}, {em(help_width), 0});
  heading("Controls");
  ImGui::SameLine();
  right_label("F1 closes", ink::faint);
  show_help_inside(help);
}

}  // namespace pawl::app
