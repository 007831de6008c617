// What the windows of recordings and of snapshots share: the menu, the help, the inspector, ghosts and --screenshot.
#pragma once

#include "app/interrupt.hpp"
#include "screens/debug/ghosts.hpp"
#include "screens/panels/escape_menu.hpp"
#include "screens/panels/hud.hpp"
#include "screens/replay/timeline.hpp"

namespace pawl::app {

class Review {
 public:
  /// With findings, it shows a difference. They and the timeline may be null.
  Review(const Context& context, const ReviewDef& definition, const Findings* findings, Timeline* timeline);

  /// False once the user has left. Each call needs a `draw` after it.
  bool poll();
  /// `second` is for a difference, and may be null. `is_complete` says that nothing is still being looked up.
  void draw(const Exhibit& first, const Exhibit* second, bool is_complete);

  render::Viewer& viewer() { return window_->viewer(); }
  [[nodiscard]] bool inspects() const { return inspector_.is_active(); }
  [[nodiscard]] bool in_menu() const { return menu_.is_open(); }

 private:
  void press(Key key);
  void show_panels(const Exhibit& first, const Exhibit* second);
  void tend_screenshot(bool drew_all);

  const Context& context_;
  std::string screenshot_path_;
  Timeline* timeline_;
  Interrupt interrupt_;
  std::shared_ptr<AppWindow> window_;
  EscapeMenu menu_;
  Hud hud_;
  Inspector inspector_;
  std::optional<Ghosts> ghosts_;
  int complete_pictures_ = 0;
  bool help_shown_ = false;
  bool ending_ = false;
};

}  // namespace pawl::app
