#include "window/devices.hpp"

namespace pawl::render {

Devices::Devices(GLFWwindow* window) : window_(window) {
  static_assert(GLFW_MOUSE_BUTTON_LAST < GLFW_KEY_SPACE);
  using Kind = DeviceEvent::Kind;
  glfwSetWindowUserPointer(window, this);
  glfwSetKeyCallback(window, [](GLFWwindow* from, int key, int, int action, int) { add_button(from, key, action); });
  glfwSetMouseButtonCallback(window,
                             [](GLFWwindow* from, int button, int action, int) { add_button(from, button, action); });
  glfwSetCharCallback(
      window, [](GLFWwindow* from, unsigned int code) { add(from, {Kind::character, static_cast<int>(code)}); });
  glfwSetCursorPosCallback(window, [](GLFWwindow* from, double x, double y) { add(from, {Kind::move, 0, {x, y}}); });
  glfwSetScrollCallback(window, [](GLFWwindow* from, double x, double y) { add(from, {Kind::wheel, 0, {x, y}}); });
  glfwSetWindowFocusCallback(window, [](GLFWwindow* from, int focused) {
    if (focused == GLFW_FALSE) {
      add(from, {Kind::blur});
    }
  });
  if (glfwRawMouseMotionSupported() == GLFW_TRUE) {
    glfwSetInputMode(window, GLFW_RAW_MOUSE_MOTION, GLFW_TRUE);
  }
}

void Devices::poll() {
  glfwPollEvents();
  Pad pad;
  for (int joystick = GLFW_JOYSTICK_1; joystick <= GLFW_JOYSTICK_LAST; ++joystick) {
    if (GLFWgamepadstate state{}; glfwGetGamepadState(joystick, &state) == GLFW_TRUE) {
      pad = glfwGetWindowAttrib(window_, GLFW_FOCUSED) == GLFW_TRUE ? read_pad(state) : Pad{};
      break;
    }
  }
  for (std::size_t button = 0; button < pad_button_count; ++button) {
    if (pad.buttons[button] != pad_.buttons[button]) {
      add_button(window_, pad_code(static_cast<int>(button)), pad.buttons[button] ? GLFW_PRESS : GLFW_RELEASE);
    }
  }
  pad_ = pad;
}

void Devices::add(GLFWwindow* window, const DeviceEvent& event) {
  static_cast<Devices*>(glfwGetWindowUserPointer(window))->events_.push_back(event);
}

void Devices::add_button(GLFWwindow* window, int code, int action) {
  using Kind = DeviceEvent::Kind;
  if (code != GLFW_KEY_UNKNOWN) {
    add(window, {action == GLFW_PRESS ? Kind::press : (action == GLFW_REPEAT ? Kind::repeat : Kind::release), code});
  }
}

}  // namespace pawl::render
