#include "window/bindings.hpp"

#include <algorithm>
#include <utility>

#include "view/viewpoint.hpp"

namespace pawl::render {
namespace {

/// A worn stick rests up to this far from its middle, and may never get past the other.
constexpr float stick_dead_zone = 0.2F;
constexpr float stick_full = 0.95F;
/// Triggers rest at -1. This is a third of the way in.
constexpr float trigger_threshold = -0.33F;
/// In radians a second.
constexpr float fastest_turn = 3.5F;
constexpr float hurry = 4;

constexpr int pad_a = pad_code(GLFW_GAMEPAD_BUTTON_A);
constexpr int pad_up = pad_code(GLFW_GAMEPAD_BUTTON_DPAD_UP);
constexpr int pad_right = pad_code(GLFW_GAMEPAD_BUTTON_DPAD_RIGHT);
constexpr int pad_down = pad_code(GLFW_GAMEPAD_BUTTON_DPAD_DOWN);
constexpr int pad_left = pad_code(GLFW_GAMEPAD_BUTTON_DPAD_LEFT);
constexpr int pad_run = pad_code(GLFW_GAMEPAD_BUTTON_LEFT_THUMB);

/// Function keys are worked out.
constexpr std::pair<int, Key> caller_keys[] = {{GLFW_KEY_SPACE, Key::space},
                                               {pad_a, Key::space},
                                               {GLFW_KEY_ENTER, Key::enter},
                                               {GLFW_KEY_KP_ENTER, Key::enter},
                                               {GLFW_KEY_ESCAPE, Key::escape},
                                               {pad_code(GLFW_GAMEPAD_BUTTON_START), Key::escape},
                                               {GLFW_KEY_TAB, Key::tab},
                                               {pad_code(GLFW_GAMEPAD_BUTTON_BACK), Key::tab},
                                               {GLFW_KEY_LEFT, Key::left},
                                               {pad_left, Key::left},
                                               {GLFW_KEY_RIGHT, Key::right},
                                               {pad_right, Key::right},
                                               {GLFW_KEY_UP, Key::up},
                                               {pad_up, Key::up},
                                               {GLFW_KEY_DOWN, Key::down},
                                               {pad_down, Key::down},
                                               {GLFW_KEY_COMMA, Key::comma},
                                               {pad_code(GLFW_GAMEPAD_BUTTON_LEFT_BUMPER), Key::comma},
                                               {GLFW_KEY_PERIOD, Key::period},
                                               {pad_code(GLFW_GAMEPAD_BUTTON_RIGHT_BUMPER), Key::period},
                                               {GLFW_KEY_HOME, Key::home},
                                               {GLFW_KEY_END, Key::end},
                                               {GLFW_KEY_P, Key::p}};
constexpr std::pair<int, CameraKey> camera_keys[] = {{GLFW_KEY_C, CameraKey::toggle},
                                                     {pad_code(GLFW_GAMEPAD_BUTTON_RIGHT_THUMB), CameraKey::toggle},
                                                     {GLFW_KEY_N, CameraKey::next_player},
                                                     {GLFW_KEY_O, CameraKey::reframe}};

template <typename Meaning, std::size_t count>
std::optional<Meaning> meaning_of(int code, const std::pair<int, Meaning> (&meanings)[count]) {
  const auto found = std::ranges::find(meanings, code, &std::pair<int, Meaning>::first);
  return found != std::end(meanings) ? std::optional(found->second) : std::nullopt;
}

glm::vec2 past_dead_zone(glm::vec2 stick) {
  const float push = length(stick);
  return push > stick_dead_zone
             ? stick / push * std::min((push - stick_dead_zone) / (stick_full - stick_dead_zone), 1.0F)
             : glm::vec2(0);
}

}  // namespace

Pad read_pad(const GLFWgamepadstate& state) {
  const auto& axes = state.axes;
  const glm::vec2 look = past_dead_zone({-axes[GLFW_GAMEPAD_AXIS_RIGHT_X], -axes[GLFW_GAMEPAD_AXIS_RIGHT_Y]});
  // Squared, so that a small push aims finely.
  Pad pad{.move = past_dead_zone({axes[GLFW_GAMEPAD_AXIS_LEFT_X], -axes[GLFW_GAMEPAD_AXIS_LEFT_Y]}),
          .turn = fastest_turn * length(look) * look};
  for (std::size_t button = 0; button <= GLFW_GAMEPAD_BUTTON_LAST; ++button) {
    pad.buttons[button] = state.buttons[button] == GLFW_PRESS;
  }
  pad.buttons[left_trigger] = axes[GLFW_GAMEPAD_AXIS_LEFT_TRIGGER] > trigger_threshold;
  pad.buttons[right_trigger] = axes[GLFW_GAMEPAD_AXIS_RIGHT_TRIGGER] > trigger_threshold;
  return pad;
}

std::optional<Key> key_of(int code) {
  if (code >= GLFW_KEY_F1 && code <= GLFW_KEY_F12) {
    return static_cast<Key>(static_cast<int>(Key::f1) + code - GLFW_KEY_F1);
  }
  return meaning_of(code, caller_keys);
}

std::optional<CameraKey> camera_key_of(int code) { return meaning_of(code, camera_keys); }

void Buttons::change(int code, bool down) {
  Button& button = buttons_.at(static_cast<std::size_t>(code));
  button = {.held = down, .pressed = button.pressed || down};
  if (down && code >= GLFW_KEY_1 && code <= GLFW_KEY_9) {
    number_ = static_cast<std::uint8_t>(code - GLFW_KEY_0);
  } else if (down && code >= pad_up && code <= pad_left) {
    number_ = static_cast<std::uint8_t>(code - pad_up + 1);
  }
}

Controls Buttons::take_controls(glm::vec2 stick) {
  // A tap that is over before it is read still counts as a step.
  const auto push = [&](int key) {
    const Button button = any_of({key});
    return button.held || button.pressed ? 1.0F : 0.0F;
  };
  const glm::vec2 keys(push(GLFW_KEY_D) - push(GLFW_KEY_A), push(GLFW_KEY_W) - push(GLFW_KEY_S));
  const glm::vec2 way = keys != glm::vec2(0) ? keys : stick;
  const Controls controls{.right = to_fixed(way.x),
                          .forward = to_fixed(way.y),
                          .jump = any_of({GLFW_KEY_SPACE, pad_a}),
                          .run = any_of({GLFW_KEY_LEFT_SHIFT, GLFW_KEY_RIGHT_SHIFT, pad_run}),
                          .primary = any_of({GLFW_MOUSE_BUTTON_LEFT, GLFW_KEY_F, pad_code(right_trigger)}),
                          .secondary = any_of({GLFW_MOUSE_BUTTON_RIGHT, GLFW_KEY_V, pad_code(left_trigger)}),
                          .use = any_of({GLFW_KEY_E, pad_code(GLFW_GAMEPAD_BUTTON_X)}),
                          .extra = {any_of({GLFW_KEY_Q, pad_code(GLFW_GAMEPAD_BUTTON_LEFT_BUMPER)}),
                                    any_of({GLFW_KEY_R, pad_code(GLFW_GAMEPAD_BUTTON_Y)}),
                                    any_of({GLFW_KEY_G, pad_code(GLFW_GAMEPAD_BUTTON_RIGHT_BUMPER)}),
                                    any_of({GLFW_KEY_T, pad_code(GLFW_GAMEPAD_BUTTON_B)})},
                          .number = std::exchange(number_, {})};
  for (Button& button : buttons_) {
    button.pressed = false;
  }
  return controls;
}

glm::vec3 Buttons::flight(glm::vec2 stick) const {
  const auto push = [&](std::initializer_list<int> codes) { return any_of(codes).held ? 1.0F : 0.0F; };
  const glm::vec3 way(stick.x + push({GLFW_KEY_D}) - push({GLFW_KEY_A}),
                      push({GLFW_KEY_E, pad_code(right_trigger)}) - push({GLFW_KEY_Q, pad_code(left_trigger)}),
                      stick.y + push({GLFW_KEY_W}) - push({GLFW_KEY_S}));
  return any_of({GLFW_KEY_LEFT_SHIFT, GLFW_KEY_RIGHT_SHIFT, pad_run}).held ? hurry * way : way;
}

bool Buttons::held(Key key) const {
  return std::ranges::any_of(caller_keys,
                             [&](const auto& pair) { return pair.second == key && any_of({pair.first}).held; });
}

Button Buttons::any_of(std::initializer_list<int> codes) const {
  Button result;
  for (const int code : codes) {
    const Button& button = buttons_.at(static_cast<std::size_t>(code));
    result = {.held = result.held || button.held, .pressed = result.pressed || button.pressed};
  }
  return result;
}

}  // namespace pawl::render
