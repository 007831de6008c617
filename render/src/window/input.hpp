// Gathers a window's key and mouse events, and says what each one means.
#pragma once

#include <array>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <optional>
#include <utility>

#include "pawl/render/window.hpp"

struct GLFWwindow;

namespace pawl::render {

class Input {
 public:
  enum class CameraKey : std::uint8_t { toggle, next_player, reframe };

  /// It must outlive the window's last event.
  explicit Input(GLFWwindow* window);
  Input(const Input&) = delete;
  Input& operator=(const Input&) = delete;
  ~Input() = default;

  // Each of these gives what has happened since it was last called.
  /// Yaw and pitch are left at 0.
  Controls take_controls();
  std::vector<Key> take_keys() { return std::exchange(keys_, {}); }
  std::vector<CameraKey> take_camera_keys() { return std::exchange(camera_keys_, {}); }
  std::vector<std::string> take_lines() { return std::exchange(lines_, {}); }
  /// In radians, to the left and upwards.
  glm::vec2 take_turn() { return std::exchange(turn_, glm::vec2(0)); }
  float take_notches() { return std::exchange(notches_, 0.0F); }

  /// What is held now: to the right, up and forward, and more than 1 when hurrying.
  [[nodiscard]] glm::vec3 flight() const;

  void allow_typing() { typing_allowed_ = true; }
  [[nodiscard]] const std::optional<std::string>& draft() const { return draft_; }

 private:
  static Input& of(GLFWwindow* window);
  void on_key(int key, int action);
  /// False if the key is not for the line of text.
  bool edit(int key, int action);
  void on_character(unsigned int code);
  void on_click(int button, int action);
  void on_move(glm::dvec2 position);
  void capture(bool captured);
  void change(int code, bool down);
  /// Held if any of them is, and likewise pressed.
  [[nodiscard]] Button any_of(std::initializer_list<int> codes) const;

  GLFWwindow* window_;
  /// By GLFW's code. Mouse buttons fit below the first key.
  std::array<Button, 512> buttons_{};
  std::vector<Key> keys_;
  std::vector<CameraKey> camera_keys_;
  bool typing_allowed_ = false;
  std::optional<std::string> draft_;
  std::vector<std::string> lines_;
  bool captured_ = false;
  std::optional<glm::dvec2> cursor_;
  glm::vec2 turn_{0};
  float notches_ = 0;
};

}  // namespace pawl::render
