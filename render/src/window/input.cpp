#include "window/input.hpp"

#include "window/glfw.hpp"

namespace pawl::render {
namespace {

constexpr double radians_per_pixel = 0.0025;
constexpr float hurry = 4;
/// Presses that nobody reads are dropped past this many.
constexpr std::size_t max_waiting_keys = 256;
constexpr std::size_t max_line_bytes = 200;

constexpr std::pair<int, Key> caller_keys[] = {
    {GLFW_KEY_SPACE, Key::space},   {GLFW_KEY_LEFT, Key::left}, {GLFW_KEY_RIGHT, Key::right},
    {GLFW_KEY_UP, Key::up},         {GLFW_KEY_DOWN, Key::down}, {GLFW_KEY_COMMA, Key::comma},
    {GLFW_KEY_PERIOD, Key::period}, {GLFW_KEY_HOME, Key::home}, {GLFW_KEY_END, Key::end},
    {GLFW_KEY_P, Key::p},           {GLFW_KEY_F1, Key::f1},     {GLFW_KEY_F2, Key::f2},
    {GLFW_KEY_F3, Key::f3}};
constexpr std::pair<int, Input::CameraKey> camera_keys[] = {{GLFW_KEY_C, Input::CameraKey::toggle},
                                                            {GLFW_KEY_TAB, Input::CameraKey::next_player},
                                                            {GLFW_KEY_O, Input::CameraKey::reframe}};

/// Holding a key that switches something would make it flicker.
bool repeats(int key) { return key != GLFW_KEY_SPACE && key != GLFW_KEY_P && (key < GLFW_KEY_F1 || key > GLFW_KEY_F3); }

void queue(int key, const auto& meanings, auto& waiting) {
  for (const auto& [code, meaning] : meanings) {
    if (code == key && waiting.size() < max_waiting_keys) {
      waiting.push_back(meaning);
    }
  }
}

std::string in_utf8(unsigned int code) {
  if (code < 0x80) {
    return {static_cast<char>(code)};
  }
  const unsigned int followers = code < 0x800 ? 1 : (code < 0x10000 ? 2 : 3);
  std::string bytes{static_cast<char>((0xff80U >> followers | code >> (6 * followers)) & 0xffU)};
  for (unsigned int left = followers; left > 0; --left) {
    bytes += static_cast<char>(0x80U | (code >> (6 * (left - 1)) & 0x3fU));
  }
  return bytes;
}

void drop_last_character(std::string& text) {
  for (bool inside = true; inside && !text.empty(); text.pop_back()) {
    inside = (static_cast<unsigned char>(text.back()) & 0xc0U) == 0x80U;
  }
}

}  // namespace

Input::Input(GLFWwindow* window) : window_(window) {
  static_assert(GLFW_MOUSE_BUTTON_LAST < GLFW_KEY_SPACE && GLFW_KEY_LAST < std::tuple_size_v<decltype(buttons_)>);
  glfwSetWindowUserPointer(window, this);
  glfwSetKeyCallback(window, [](GLFWwindow* from, int key, int, int action, int) { of(from).on_key(key, action); });
  glfwSetCharCallback(window, [](GLFWwindow* from, unsigned int code) { of(from).on_character(code); });
  glfwSetMouseButtonCallback(window,
                             [](GLFWwindow* from, int button, int action, int) { of(from).on_click(button, action); });
  glfwSetCursorPosCallback(window, [](GLFWwindow* from, double x, double y) { of(from).on_move({x, y}); });
  glfwSetScrollCallback(window, [](GLFWwindow* from, double, double y) { of(from).notches_ += static_cast<float>(y); });
  glfwSetWindowFocusCallback(window, [](GLFWwindow* from, int focused) {
    if (focused == GLFW_FALSE) {
      of(from).capture(false);
    }
  });
  if (glfwRawMouseMotionSupported() == GLFW_TRUE) {
    glfwSetInputMode(window, GLFW_RAW_MOUSE_MOTION, GLFW_TRUE);
  }
}

Controls Input::take_controls() {
  // A tap that is over before it is read still counts as a step.
  const auto push = [&](int key) {
    const Button button = any_of({key});
    return button.held || button.pressed ? 1 : 0;
  };
  const Controls controls{.right = push(GLFW_KEY_D) - push(GLFW_KEY_A),
                          .forward = push(GLFW_KEY_W) - push(GLFW_KEY_S),
                          .jump = any_of({GLFW_KEY_SPACE}),
                          .run = any_of({GLFW_KEY_LEFT_SHIFT, GLFW_KEY_RIGHT_SHIFT}),
                          .primary = any_of({GLFW_MOUSE_BUTTON_LEFT, GLFW_KEY_F}),
                          .secondary = any_of({GLFW_MOUSE_BUTTON_RIGHT, GLFW_KEY_E})};
  for (Button& button : buttons_) {
    button.pressed = false;
  }
  return controls;
}

glm::vec3 Input::flight() const {
  const auto axis = [&](int more, int less) { return (any_of({more}).held ? 1 : 0) - (any_of({less}).held ? 1 : 0); };
  const glm::vec3 way(axis(GLFW_KEY_D, GLFW_KEY_A), axis(GLFW_KEY_E, GLFW_KEY_Q), axis(GLFW_KEY_W, GLFW_KEY_S));
  return any_of({GLFW_KEY_LEFT_SHIFT, GLFW_KEY_RIGHT_SHIFT}).held ? hurry * way : way;
}

Input& Input::of(GLFWwindow* window) { return *static_cast<Input*>(glfwGetWindowUserPointer(window)); }

void Input::on_key(int key, int action) {
  if (key == GLFW_KEY_UNKNOWN || edit(key, action)) {
    return;
  }
  if (action != GLFW_REPEAT) {
    change(key, action == GLFW_PRESS);
  }
  if (action == GLFW_PRESS || (action == GLFW_REPEAT && repeats(key))) {
    queue(key, caller_keys, keys_);
  }
  if (action == GLFW_PRESS) {
    queue(key, camera_keys, camera_keys_);
  }
  if (action == GLFW_PRESS && key == GLFW_KEY_ESCAPE) {
    capture(false);
  }
}

bool Input::edit(int key, int action) {
  const bool enter = action == GLFW_PRESS && (key == GLFW_KEY_ENTER || key == GLFW_KEY_KP_ENTER);
  if (!draft_) {
    if (enter && typing_allowed_) {
      draft_.emplace();
      buttons_ = {};  // Or the player would walk on while the user types.
    }
    return draft_.has_value();
  }
  if (enter && !draft_->empty() && lines_.size() < max_waiting_keys) {
    lines_.push_back(*draft_);
  }
  if (enter || (action == GLFW_PRESS && key == GLFW_KEY_ESCAPE)) {
    draft_.reset();
  } else if (action != GLFW_RELEASE && key == GLFW_KEY_BACKSPACE) {
    drop_last_character(*draft_);
  }
  return true;
}

void Input::on_character(unsigned int code) {
  if (const std::string bytes = in_utf8(code); draft_ && draft_->size() + bytes.size() <= max_line_bytes) {
    *draft_ += bytes;
  }
}

void Input::on_click(int button, int action) {
  if (action == GLFW_PRESS && !captured_) {
    capture(true);
  } else {
    change(button, action == GLFW_PRESS);
  }
}

void Input::on_move(glm::dvec2 position) {
  if (captured_ && cursor_) {
    turn_ += glm::vec2((*cursor_ - position) * radians_per_pixel);
  }
  cursor_ = position;
}

void Input::capture(bool captured) {
  if (captured != captured_) {
    captured_ = captured;
    glfwSetInputMode(window_, GLFW_CURSOR, captured ? GLFW_CURSOR_DISABLED : GLFW_CURSOR_NORMAL);
    // The cursor jumps as the mode changes, and that is no turn.
    cursor_.reset();
  }
}

void Input::change(int code, bool down) {
  Button& button = buttons_.at(static_cast<std::size_t>(code));
  button = {.held = down, .pressed = button.pressed || down};
}

Button Input::any_of(std::initializer_list<int> codes) const {
  Button result;
  for (const int code : codes) {
    const Button& button = buttons_[static_cast<std::size_t>(code)];
    result = {.held = result.held || button.held, .pressed = result.pressed || button.pressed};
  }
  return result;
}

}  // namespace pawl::render
