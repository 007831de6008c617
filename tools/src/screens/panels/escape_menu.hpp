// Resume, settings, controls and leave. While it is open, the viewer should be in InputMode::menu.
#pragma once

#include "screens/app_window.hpp"
#include "screens/panels/help.hpp"

namespace pawl::app {

class EscapeMenu {
 public:
  /// For Escape: opens the menu, or goes back one page.
  void go_back() { page_ = page_ == Page::main ? Page::closed : Page::main; }
  [[nodiscard]] bool is_open() const { return page_ != Page::closed; }
  /// True if the user leaves, by the button with that text.
  bool show(AppWindow& window, const Help& help, const char* leave);

 private:
  enum class Page : std::uint8_t { closed, main, controls };

  Page page_ = Page::closed;
};

}  // namespace pawl::app
