// What each key and button means. Nothing here touches a device.
#pragma once

#include <array>
#include <bitset>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <optional>

#include "pawl/render/window.hpp"
#include "window/glfw.hpp"

namespace pawl::render {

// One range of codes holds GLFW's mouse buttons, its keys, and after them a gamepad's buttons and triggers.
inline constexpr int first_pad_code = GLFW_KEY_LAST + 1;
inline constexpr int left_trigger = GLFW_GAMEPAD_BUTTON_LAST + 1;
inline constexpr int right_trigger = left_trigger + 1;
inline constexpr std::size_t pad_button_count = right_trigger + 1;
inline constexpr std::size_t code_count = first_pad_code + pad_button_count;

constexpr int pad_code(int button) { return first_pad_code + button; }
constexpr bool is_mouse_code(int code) { return code <= GLFW_MOUSE_BUTTON_LAST; }

struct Pad {
  /// To the right and forward, within the unit circle.
  glm::vec2 move{0};
  /// In radians a second, to the left and upwards.
  glm::vec2 turn{0};
  std::bitset<pad_button_count> buttons{};
};

/// Takes out the dead zones, so that a stick at rest does nothing and one that is pushed starts from nothing.
Pad read_pad(const GLFWgamepadstate& state);

enum class CameraKey : std::uint8_t { toggle, next_player, reframe };

std::optional<Key> key_of(int code);
std::optional<CameraKey> camera_key_of(int code);

/// The buttons that the scene has been given.
class Buttons {
 public:
  void change(int code, bool down);

  /// Forgets the presses. Yaw and pitch are left at 0.
  Controls take_controls(glm::vec2 stick);
  /// What is held now: to the right, up and forward, and more than 1 when hurrying.
  [[nodiscard]] glm::vec3 flight(glm::vec2 stick) const;
  [[nodiscard]] bool held(Key key) const;

 private:
  /// Held if any of them is, and likewise pressed.
  [[nodiscard]] Button any_of(std::initializer_list<int> codes) const;

  std::array<Button, code_count> buttons_{};
  std::uint8_t number_ = 0;
};

}  // namespace pawl::render
