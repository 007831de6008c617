// Deals each event to the scene or to the interface, never to both.
#pragma once

#include <utility>
#include <vector>

#include "window/devices.hpp"
#include "window/viewer.hpp"

namespace pawl::render {

class Input {
 public:
  /// Dear ImGui's context must exist.
  explicit Input(GLFWwindow* window);

  /// True if the user did anything.
  bool poll();
  /// Deals events up to the first that the interface must see in a frame of its own, and says if there was one.
  /// So a click is never too short, and a key that opens a text field is followed by the letters for it.
  bool deal();
  /// Before each frame of the interface.
  void steer() const;

  void set_mode(InputMode mode);
  [[nodiscard]] InputMode mode() const { return mode_; }
  void capture(bool captured);
  [[nodiscard]] bool captured() const { return captured_; }

  // Each of these gives what has happened since it was last called.
  Controls take_controls() { return buttons_.take_controls(pad().move); }
  std::vector<Key> take_keys() { return std::exchange(keys_, {}); }
  std::vector<CameraKey> take_camera_keys() { return std::exchange(camera_keys_, {}); }
  std::optional<glm::vec2> take_click() { return std::exchange(click_, {}); }
  /// In radians, to the left and upwards. A stick has been held for these seconds.
  glm::vec2 take_turn(float seconds) { return std::exchange(turn_, glm::vec2(0)) + seconds * pad().turn; }
  float take_notches() { return std::exchange(notches_, 0.0F); }

  [[nodiscard]] glm::vec3 flight() const { return buttons_.flight(pad().move); }
  [[nodiscard]] bool held(Key key) const { return buttons_.held(key); }

 private:
  /// As the scene has it.
  [[nodiscard]] Pad pad() const { return mode_ != InputMode::menu ? devices_.pad() : Pad{}; }
  [[nodiscard]] bool scene_has_mouse() const;
  // These say whether the interface needs a frame.
  bool deal(const DeviceEvent& event);
  bool press_key(int code, bool repeated);
  bool press_mouse(int code);
  bool release(int code);
  void move(glm::dvec2 place);

  GLFWwindow* window_;
  Devices devices_;
  InputMode mode_ = InputMode::play;
  Buttons buttons_;
  std::vector<Key> keys_;
  std::vector<CameraKey> camera_keys_;
  std::optional<glm::vec2> click_;
  bool captured_ = false;
  /// The last place while captured.
  std::optional<glm::dvec2> cursor_;
  /// Pixels to one of the desktop's units.
  double cursor_scale_ = 1;
  /// The cursor has moved since the interface last had a frame for an event.
  bool moved_ = false;
  glm::vec2 turn_{0};
  float notches_ = 0;
};

}  // namespace pawl::render
