// What the keyboard, mouse and gamepad did, in order.
#pragma once

#include <deque>

#include "window/bindings.hpp"

namespace pawl::render {

struct DeviceEvent {
  enum class Kind : std::uint8_t { press, repeat, release, character, move, wheel, blur };

  Kind kind = Kind::press;
  /// A button's, or a character's in Unicode.
  int code = 0;
  /// The cursor's in the desktop's units, or the wheel's turn in notches.
  glm::dvec2 place{0};
};

class Devices {
 public:
  /// It must outlive the window's last event.
  explicit Devices(GLFWwindow* window);
  Devices(const Devices&) = delete;
  Devices& operator=(const Devices&) = delete;
  ~Devices() = default;

  void poll();

  /// Oldest first. The caller removes them.
  std::deque<DeviceEvent>& events() { return events_; }
  /// The first that GLFW knows the layout of. It is at rest while another window has the keyboard.
  [[nodiscard]] const Pad& pad() const { return pad_; }

 private:
  static void add(GLFWwindow* window, const DeviceEvent& event);
  static void add_button(GLFWwindow* window, int code, int action);

  GLFWwindow* window_;
  std::deque<DeviceEvent> events_;
  Pad pad_;
};

}  // namespace pawl::render
