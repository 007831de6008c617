// An X server of the test's own, and what a user and a window manager would do to the one window on it.
#pragma once

#include <sys/types.h>

#include <optional>
#include <string>

#include "pawl/render/offscreen.hpp"
#include "render/variable.hpp"

namespace pawl::test {

class VirtualDisplay {
 public:
  /// Starts Xvfb on a free display, and points DISPLAY at it.
  VirtualDisplay();
  VirtualDisplay(const VirtualDisplay&) = delete;
  VirtualDisplay& operator=(const VirtualDisplay&) = delete;
  ~VirtualDisplay();

  /// Runs xdotool with these space-separated arguments, and waits for it.
  void act(const std::string& arguments) const;
  void resize(PictureSize size) const;
  void set_minimised(bool minimised) const;
  void ask_to_close() const;
  [[nodiscard]] Picture screenshot() const;

 private:
  pid_t server_ = -1;
  std::optional<Variable> display_;
  /// Newer GLFW would prefer a real Wayland desktop.
  Variable session_{"XDG_SESSION_TYPE", "x11"};
  /// So that no window reaches a real audio device.
  Variable audio_{"ALSOFT_DRIVERS", "null"};
};

}  // namespace pawl::test
