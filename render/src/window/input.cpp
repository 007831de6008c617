#include "window/input.hpp"

#include <imgui.h>

#include <algorithm>
#include <cfloat>

#include "window/interface_input.hpp"

namespace pawl::render {
namespace {

constexpr double radians_per_pixel = 0.0025;
/// Presses that nobody reads are dropped past this many.
constexpr std::size_t max_waiting_keys = 256;
constexpr int walking_keys[] = {GLFW_KEY_W, GLFW_KEY_A, GLFW_KEY_S, GLFW_KEY_D, GLFW_KEY_LEFT_SHIFT};

/// Holding a key that switches something would make it flicker.
bool repeats(Key key) { return key >= Key::left && key <= Key::end; }

template <typename Meaning>
bool queue(std::optional<Meaning> meaning, std::vector<Meaning>& waiting) {
  if (meaning && waiting.size() < max_waiting_keys) {
    waiting.push_back(*meaning);
  }
  return meaning.has_value();
}

}  // namespace

Input::Input(GLFWwindow* window) : window_(window), devices_(window) { connect_interface(window); }

bool Input::poll() {
  devices_.poll();
  if (!devices_.events().empty()) {
    int units = 0;
    int pixels = 0;
    glfwGetWindowSize(window_, &units, nullptr);
    glfwGetFramebufferSize(window_, &pixels, nullptr);
    cursor_scale_ = static_cast<double>(pixels) / std::max(units, 1);
  }
  return !devices_.events().empty() || devices_.pad().move != glm::vec2(0) || devices_.pad().buttons.any();
}

bool Input::deal() {
  for (std::deque<DeviceEvent>& events = devices_.events(); !events.empty();) {
    const DeviceEvent event = events.front();
    // Only a frame can tell what the cursor is over.
    const bool pointed =
        event.kind == DeviceEvent::Kind::wheel || (event.kind == DeviceEvent::Kind::press && is_mouse_code(event.code));
    if (pointed && std::exchange(moved_, false)) {
      return true;
    }
    events.pop_front();
    if (deal(event)) {
      return true;
    }
  }
  return false;
}

void Input::steer() const { steer_interface(mode_ == InputMode::menu ? devices_.pad().move : glm::vec2(0)); }

void Input::set_mode(InputMode mode) {
  if (std::exchange(mode_, mode) == mode) {
    return;
  }
  capture(false);
  // The player stops for a menu, and walks on if the keys are down when it closes, as when a match starts.
  buttons_ = {};
  for (const int key : walking_keys) {
    if (mode != InputMode::menu && ImGui::GetIO().KeysDown[key]) {
      buttons_.change(key, true);
    }
  }
}

void Input::capture(bool captured) {
  if (captured == captured_) {
    return;
  }
  captured_ = captured;
  glfwSetInputMode(window_, GLFW_CURSOR, captured ? GLFW_CURSOR_DISABLED : GLFW_CURSOR_NORMAL);
  // The cursor jumps as the mode changes, and that is no turn.
  cursor_.reset();
  if (captured) {
    ImGui::GetIO().MousePos = {-FLT_MAX, -FLT_MAX};
  } else {
    glm::dvec2 place(0);
    glfwGetCursorPos(window_, &place.x, &place.y);
    move(place);
  }
}

bool Input::scene_has_mouse() const {
  return captured_ || (mode_ != InputMode::menu && !ImGui::GetIO().WantCaptureMouse);
}

bool Input::deal(const DeviceEvent& event) {
  ImGuiIO& io = ImGui::GetIO();
  switch (event.kind) {
    case DeviceEvent::Kind::press:
      return is_mouse_code(event.code) ? press_mouse(event.code) : press_key(event.code, false);
    case DeviceEvent::Kind::repeat:
      return press_key(event.code, true);
    case DeviceEvent::Kind::release:
      return release(event.code);
    case DeviceEvent::Kind::character:
      if (io.WantTextInput) {
        io.AddInputCharacter(static_cast<unsigned int>(event.code));
      }
      return io.WantTextInput;
    case DeviceEvent::Kind::move:
      move(event.place);
      break;
    case DeviceEvent::Kind::wheel:
      (scene_has_mouse() ? notches_ : io.MouseWheel) += static_cast<float>(event.place.y);
      break;
    case DeviceEvent::Kind::blur:
      capture(false);
      break;
  }
  return false;
}

bool Input::press_key(int code, bool repeated) {
  const bool typing = ImGui::GetIO().WantTextInput;
  const std::optional<Key> key = key_of(code);
  if (repeated) {
    return !typing && mode_ != InputMode::menu && key && repeats(*key) && queue(key, keys_);
  }
  if (typing || mode_ == InputMode::menu) {
    // Escape first ends whatever is being edited or chosen.
    const bool busy = typing || ImGui::IsAnyItemActive() || ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
    if (!busy || key >= Key::f1) {
      queue(code == pad_code(GLFW_GAMEPAD_BUTTON_B) ? Key::escape : key, keys_);
    }
    return set_interface_button(code, true);
  }
  if (code >= GLFW_KEY_LEFT_SHIFT && code <= GLFW_KEY_RIGHT_SUPER) {
    set_interface_button(code, true);
  }
  if (key == Key::escape) {
    capture(false);
  }
  buttons_.change(code, true);
  // In play, Y is the game's.
  const bool is_next = mode_ == InputMode::point && code == pad_code(GLFW_GAMEPAD_BUTTON_Y);
  queue(is_next ? CameraKey::next_player : camera_key_of(code), camera_keys_);
  return queue(key, keys_);
}

bool Input::press_mouse(int code) {
  if (captured_) {
    buttons_.change(code, true);
    return false;
  }
  const bool on_scene = scene_has_mouse();
  if (on_scene && (mode_ == InputMode::play || code == GLFW_MOUSE_BUTTON_RIGHT)) {
    capture(true);
  } else if (on_scene && code == GLFW_MOUSE_BUTTON_LEFT) {
    click_ = {ImGui::GetIO().MousePos.x, ImGui::GetIO().MousePos.y};
  }
  // A click on the scene also closes a list or a text field.
  return set_interface_button(code, true);
}

bool Input::release(int code) {
  buttons_.change(code, false);
  if (mode_ == InputMode::point && code == GLFW_MOUSE_BUTTON_RIGHT) {
    capture(false);
  }
  return set_interface_button(code, false);
}

void Input::move(glm::dvec2 place) {
  if (captured_) {
    turn_ += glm::vec2((cursor_.value_or(place) - place) * radians_per_pixel);
    cursor_ = place;
  } else {
    const glm::vec2 pixel(cursor_scale_ * place);
    ImGui::GetIO().MousePos = {pixel.x, pixel.y};
    moved_ = true;
  }
}

}  // namespace pawl::render
