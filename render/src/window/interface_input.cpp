#include "window/interface_input.hpp"

#include <imgui.h>

#include <algorithm>
#include <utility>

namespace pawl::render {
namespace {

/// A stick that is pushed this far works a menu like the arrows.
constexpr float menu_push = 0.5F;

/// In the order of ImGuiKey.
constexpr std::array<int, ImGuiKey_COUNT> editing_keys{
    GLFW_KEY_TAB,       GLFW_KEY_LEFT,  GLFW_KEY_RIGHT,  GLFW_KEY_UP,       GLFW_KEY_DOWN,   GLFW_KEY_PAGE_UP,
    GLFW_KEY_PAGE_DOWN, GLFW_KEY_HOME,  GLFW_KEY_END,    GLFW_KEY_INSERT,   GLFW_KEY_DELETE, GLFW_KEY_BACKSPACE,
    GLFW_KEY_SPACE,     GLFW_KEY_ENTER, GLFW_KEY_ESCAPE, GLFW_KEY_KP_ENTER, GLFW_KEY_A,      GLFW_KEY_C,
    GLFW_KEY_V,         GLFW_KEY_X,     GLFW_KEY_Y,      GLFW_KEY_Z};

}  // namespace

void connect_interface(GLFWwindow* window) {
  static_assert(code_count <= std::extent_v<decltype(ImGuiIO::KeysDown)>);
  ImGuiIO& io = ImGui::GetIO();
  std::ranges::copy(editing_keys, io.KeyMap);
  io.ClipboardUserData = window;
  io.GetClipboardTextFn = [](void* from) { return glfwGetClipboardString(static_cast<GLFWwindow*>(from)); };
  io.SetClipboardTextFn = [](void* to, const char* text) {
    glfwSetClipboardString(static_cast<GLFWwindow*>(to), text);
  };
}

bool set_interface_button(int code, bool down) {
  ImGuiIO& io = ImGui::GetIO();
  bool& state = code < ImGuiMouseButton_COUNT ? io.MouseDown[code] : io.KeysDown[code];
  const bool changed = std::exchange(state, down) != down;
  io.KeyCtrl = io.KeysDown[GLFW_KEY_LEFT_CONTROL] || io.KeysDown[GLFW_KEY_RIGHT_CONTROL];
  io.KeyShift = io.KeysDown[GLFW_KEY_LEFT_SHIFT] || io.KeysDown[GLFW_KEY_RIGHT_SHIFT];
  return changed;
}

void steer_interface(glm::vec2 stick) {
  ImGuiIO& io = ImGui::GetIO();
  const auto set = [&](ImGuiNavInput input, int button, float push) {
    io.NavInputs[input] = io.KeysDown[pad_code(button)] || push > menu_push ? 1 : 0;
  };
  set(ImGuiNavInput_Activate, GLFW_GAMEPAD_BUTTON_A, 0);
  set(ImGuiNavInput_Cancel, GLFW_GAMEPAD_BUTTON_B, 0);
  set(ImGuiNavInput_DpadLeft, GLFW_GAMEPAD_BUTTON_DPAD_LEFT, -stick.x);
  set(ImGuiNavInput_DpadRight, GLFW_GAMEPAD_BUTTON_DPAD_RIGHT, stick.x);
  set(ImGuiNavInput_DpadUp, GLFW_GAMEPAD_BUTTON_DPAD_UP, stick.y);
  set(ImGuiNavInput_DpadDown, GLFW_GAMEPAD_BUTTON_DPAD_DOWN, -stick.y);
}

}  // namespace pawl::render
