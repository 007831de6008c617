#include "screens/panels/start_menu.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "app/files.hpp"
#include "screens/panels/help.hpp"
#include "screens/panels/settings_form.hpp"
#include "screens/panels/widgets.hpp"
#include "screens/screen_tuning.hpp"

namespace pawl::app {
namespace {

/// In the order of the pages.
constexpr std::array page_names{"Play alone", "Host", "Join", "Recordings", "Settings", "Controls"};
/// The sliders end here. With Ctrl and a click, any number can be typed.
constexpr int usual_players = 16;

void ask_count(const char* name, int& count, int least, int most) {
  form_row(name);
  ImGui::PushID(name);
  ImGui::SliderInt("##count", &count, least, most);
  ImGui::PopID();
  count = std::clamp(count, least, static_cast<int>(max_seats));
}

bool ask_text(const char* name, std::string& text, const std::string& hint, ImGuiInputTextFlags flags = 0,
              std::size_t most_bytes = tuning::longest_field) {
  form_row(name);
  ImGui::PushID(name);
  const bool ended = text_field("##text", text, most_bytes, hint.c_str(), flags);
  ImGui::PopID();
  return ended;
}

bool confirm(const char* text) {
  ImGui::Spacing();
  form_row("");
  return main_button(text, em(9));
}

void add_option(StartMenu::Arguments& arguments, const char* option, const std::string& value) {
  if (!value.empty()) {
    arguments.push_back(fmt::format("{}={}", option, value));
  }
}

}  // namespace

StartMenu::StartMenu(AppWindow& window) : window_(window) {
  if (const std::vector<ShippedScene>& scenes = window.app().scenes; !scenes.empty()) {
    scene_ = chosen_scene_ = short_name(scenes.front());
  }
}

void StartMenu::refresh() { recordings_.refresh(data_folder(window_.app())); }

void StartMenu::show(std::span<const Key> keys) {
  if (std::ranges::count(keys, Key::f1) > 0) {
    page_ = Page::controls;
  }
  const Panel panel("start", Panel::Kind::menu, {0, 0}, {em(page_ == Page::controls ? help_width + 10 : 38), 0});
  heading(window_.app().name, render::Font::title);
  paragraph(window_.app().summary, ink::faint);
  ImGui::Spacing();
  ImGui::Separator();
  ImGui::Spacing();
  show_tabs();
  ImGui::SameLine(0, em(1.3F));
  ImGui::BeginGroup();
  show_page();
  if (!error_.empty()) {
    ImGui::Spacing();
    paragraph(error_, ink::bad);
  }
  ImGui::EndGroup();
}

void StartMenu::show_tabs() {
  ImGui::BeginGroup();
  ImGui::PushStyleVar(ImGuiStyleVar_ButtonTextAlign, {0, 0.5F});
  const auto tab = [](const char* name, bool chosen) {
    ImGui::PushStyleColor(ImGuiCol_Button, chosen ? ImGui::GetColorU32(ImGuiCol_Button) : 0);
    ImGui::PushStyleColor(ImGuiCol_Text, chosen ? ink::text : ink::faint);
    ImGui::PushID("tab");
    const bool pressed = button(name, em(8));
    ImGui::PopID();
    ImGui::PopStyleColor(2);
    return pressed;
  };
  for (std::size_t index = 0; index < page_names.size(); ++index) {
    if (tab(page_names.at(index), page_ == static_cast<Page>(index))) {
      page_ = static_cast<Page>(index);
      error_.clear();
      refresh();
    }
  }
  quitting_ = tab("Quit", false) || quitting_;
  ImGui::PopStyleVar();
  ImGui::EndGroup();
}

void StartMenu::show_page() {
  switch (page_) {
    case Page::play:
      return show_play();
    case Page::host:
      return show_host();
    case Page::join:
      return show_join();
    case Page::watch:
      return show_watch();
    case Page::settings:
      return show_settings(window_);
    case Page::controls:
      return show_help_inside(game_help(window_.app(), {.playing = true, .shared = true}, false));
  }
}

void StartMenu::show_play() {
  const bool ended = ask_scene();
  ask_count("Bots", lone_bots_, 0, usual_players - 1);
  if (confirm_match("Play") || ended) {
    launch({"play", fmt::format("--bots={}", lone_bots_)}, scene_);
  }
}

void StartMenu::show_host() {
  bool ended = ask_scene();
  ask_count("People", people_, 1, usual_players);
  ask_count("Bots", hosted_bots_, 0, usual_players - 1);
  ended = ask_player() || ended;
  ended = ask_text("UDP port", port_, std::to_string(net::default_port), ImGuiInputTextFlags_CharsDecimal) || ended;
  ended = ask_text("Listen on", bind_, "every address", ImGuiInputTextFlags_CharsNoBlank) || ended;
  if (confirm_match("Host") || ended) {
    Arguments arguments{"host", "--unready", fmt::format("--players={}", people_ + hosted_bots_)};
    add_option(arguments, "--port", port_);
    add_option(arguments, "--bind", bind_);
    for (int bot = 1; bot <= hosted_bots_; ++bot) {
      arguments.push_back(fmt::format("--guest=bot {}", bot));
    }
    launch_peer(std::move(arguments), scene_);
  }
}

void StartMenu::show_join() {
  std::string& address = window_.settings().address;
  bool ended =
      ask_text("Address", address, fmt::format("192.168.1.20:{}", net::default_port), ImGuiInputTextFlags_CharsNoBlank);
  ended = ask_player() || ended;
  form_row("");
  ImGui::Checkbox("Only watch", &spectating_);
  if (!confirm_match("Join") && !ended) {
    return;
  }
  if (address.empty()) {
    complain("Type the address that the host's lobby shows.");
  } else {
    launch_peer({"join", spectating_ ? "--spectate" : "--unready"}, address);
  }
}

void StartMenu::show_watch() {
  if (const std::optional<std::string> path = recordings_.show(em(12))) {
    launch({"replay"}, *path);
  }
  const bool ended = ask_text("Another file", recording_, "path/to/match.replay");
  if (!confirm("Watch") && !ended) {
    return;
  }
  if (recording_.empty()) {
    complain("Pick a recording from the list, or type its path.");
  } else {
    launch({"replay"}, recording_);
  }
}

bool StartMenu::confirm_match(const char* text) {
  const bool pressed = confirm(text);
  ImGui::SameLine(0, em());
  if (ImGui::Checkbox("Record", &window_.settings().record)) {
    window_.commit_settings();
  }
  return pressed;
}

bool StartMenu::ask_scene() {
  form_row("Scene");
  ImGui::SetNextItemWidth(-ImGui::GetFrameHeight() - em(0.2F));
  const bool ended = text_field("##scene", scene_, tuning::longest_field, "a name, or a .toml or .mech file");
  const bool typing = ImGui::IsItemActive();
  ImGui::SameLine(0, em(0.2F));
  if (ImGui::BeginCombo("##scenes", "",
                        ImGuiComboFlags_NoPreview | ImGuiComboFlags_PopupAlignLeft | ImGuiComboFlags_HeightLarge)) {
    for (const ShippedScene& scene : window_.app().scenes) {
      if (const std::string name(short_name(scene)); ImGui::Selectable(name.c_str(), name == scene_) || entered()) {
        scene_ = name;
        ImGui::CloseCurrentPopup();
      }
    }
    ImGui::EndCombo();
  }
  if (!typing && std::exchange(chosen_scene_, scene_) != scene_) {
    error_.clear();
  }
  return ended;
}

bool StartMenu::ask_player() {
  const bool ended = ask_text("Your name", window_.settings().name, "player", 0, max_name_bytes);
  return ask_text("Password", password_, "none", ImGuiInputTextFlags_Password) || ended;
}

void StartMenu::launch_peer(Arguments arguments, const std::string& subject) {
  window_.commit_settings();
  add_option(arguments, "--name", window_.settings().name);
  add_option(arguments, "--password", password_);
  launch(std::move(arguments), subject);
}

void StartMenu::launch(Arguments arguments, const std::string& subject) {
  if (!subject.empty()) {
    arguments.insert(arguments.end(), {"--", subject});
  }
  error_.clear();
  command_ = std::move(arguments);
  window_.viewer().defer_events();
}

}  // namespace pawl::app
