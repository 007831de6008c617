#include "screens/panels/escape_menu.hpp"

#include "screens/panels/settings_form.hpp"
#include "screens/panels/widgets.hpp"

namespace pawl::app {

bool EscapeMenu::show(AppWindow& window, const Help& help, const char* leave) {
  if (page_ == Page::controls) {
    const Panel panel("controls", Panel::Kind::menu, {0.5F, 0.5F}, {em(help_width), 0});
    heading("Controls");
    show_help_inside(help);
    if (button("Back", em(7))) {
      go_back();
    }
    return false;
  }
  const Panel panel("menu", Panel::Kind::menu, {0.5F, 0.5F}, {em(23), 0});
  heading("Menu");
  if (main_button("Resume", -1)) {
    page_ = Page::closed;
  }
  if (button("Controls", -1)) {
    page_ = Page::controls;
  }
  const bool leaving = button(leave, -1);
  ImGui::Spacing();
  ImGui::Separator();
  ImGui::Spacing();
  show_settings(window);
  return leaving;
}

}  // namespace pawl::app
