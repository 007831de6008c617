#include "pawl/render/window.hpp"

#include "window/glfw.hpp"

#include <algorithm>
#include <chrono>
#include <future>
#include <thread>

#include "view/camera_rig.hpp"
#include "window/input.hpp"
#include "window/presenter.hpp"

namespace pawl {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::chrono::milliseconds patience{2};
/// After a stall, the free camera flies on by no more than this many seconds.
constexpr float longest_flight = 0.1F;

std::string glfw_error() {
  const char* text = nullptr;
  glfwGetError(&text);
  return text != nullptr ? text : "no cause given";
}

}  // namespace

/// GLFW itself, and its one window.
class Desktop {
 public:
  Desktop(const std::string& title, PictureSize size) {
    if (in_use) {
      throw GraphicsError("only one window can be open at a time");
    }
    if (glfwInit() == GLFW_FALSE) {
      throw GraphicsError("no display (" + glfw_error() +
                          "). A window needs a desktop session, or a virtual one from the package xvfb");
    }
    glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
    // It is shown once it is certain that something can be drawn in it.
    glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
    window_ =
        glfwCreateWindow(static_cast<int>(size.width), static_cast<int>(size.height), title.c_str(), nullptr, nullptr);
    if (window_ == nullptr) {
      const std::string cause = glfw_error();
      glfwTerminate();
      throw GraphicsError("the display refused a window: " + cause);
    }
    in_use = true;
  }
  Desktop(const Desktop&) = delete;
  Desktop& operator=(const Desktop&) = delete;
  ~Desktop() {
    glfwTerminate();
    in_use = false;
  }

  [[nodiscard]] GLFWwindow* window() const { return window_; }

 private:
  static inline bool in_use = false;
  GLFWwindow* window_ = nullptr;
};

struct Window::Parts {
  Desktop desktop;
  render::Input input{desktop.window()};
  render::Presenter presenter;
  render::CameraRig rig;
  render::EffectLog effects;
  Clock::time_point polled = Clock::now();
  /// Last, so that the picture under way ends before anything that it uses.
  std::future<void> drawing;

  Parts(const std::string& title, const GraphicsOptions& options)
      : desktop(title, options.size), presenter(desktop.window(), options) {
    glfwShowWindow(desktop.window());
  }

  void apply_camera_keys(const Frame& frame) {
    for (const render::Input::CameraKey key : input.take_camera_keys()) {
      switch (key) {
        case render::Input::CameraKey::toggle:
          rig.toggle(frame);
          break;
        case render::Input::CameraKey::next_player:
          rig.follow_next(frame);
          break;
        case render::Input::CameraKey::reframe:
          rig.reframe();
          break;
      }
    }
  }

  /// Passes on what the last picture threw.
  bool finish_drawing() {
    if (drawing.valid()) {
      if (drawing.wait_for(patience) != std::future_status::ready) {
        return false;
      }
      drawing.get();
    }
    return true;
  }
};

Window::Window(const std::string& title, const GraphicsOptions& options) {
  render::check_size(options.size);
  parts_ = std::make_unique<Parts>(title, options);
}

Window::Window(Window&& other) noexcept = default;
Window& Window::operator=(Window&& other) noexcept = default;
Window::~Window() = default;

bool Window::poll() {
  const Clock::time_point now = Clock::now();
  const std::chrono::duration<float> elapsed = now - std::exchange(parts_->polled, now);
  parts_->rig.fly(parts_->input.flight() * std::min(elapsed.count(), longest_flight));
  glfwPollEvents();
  parts_->rig.turn(parts_->input.take_turn());
  parts_->rig.zoom(parts_->input.take_notches());
  return glfwWindowShouldClose(parts_->desktop.window()) == GLFW_FALSE;
}

void Window::follow(Seat seat) { parts_->rig.follow(seat); }

Controls Window::read_controls() {
  const Controls taken = parts_->input.take_controls();
  Controls controls = parts_->rig.following() ? taken : Controls{};
  controls.yaw = std::clamp(render::to_fixed(parts_->rig.heading().x), -pi, pi);
  controls.pitch = render::to_fixed(parts_->rig.heading().y);
  return controls;
}

std::vector<Key> Window::read_keys() { return parts_->input.take_keys(); }

void Window::allow_typing() { parts_->input.allow_typing(); }

std::optional<std::string> Window::draft() const { return parts_->input.draft(); }

std::vector<std::string> Window::read_lines() { return parts_->input.take_lines(); }

bool Window::draw(const Frame& previous, const Frame& current, Fixed fraction, std::span<const std::string> overlay) {
  parts_->apply_camera_keys(current);
  // Effects count even in frames that are never shown.
  parts_->effects.note(previous);
  parts_->effects.note(current);
  std::vector<render::AgedEffect> effects = parts_->effects.at(current, render::to_float(fraction));
  if (!parts_->finish_drawing()) {
    return false;
  }
  const PictureSize area = size();
  if (area.width == 0 || area.height == 0 || glfwGetWindowAttrib(parts_->desktop.window(), GLFW_ICONIFIED) != 0) {
    std::this_thread::sleep_for(patience);
    return false;
  }
  Frame frame = interpolate(previous, current, fraction);
  render::Shot shot = parts_->rig.aim(frame, area);
  shot.effects = std::move(effects);
  parts_->drawing =
      std::async(std::launch::async,
                 [&presenter = parts_->presenter, frame = std::move(frame), shot = std::move(shot), area,
                  lines = std::vector(overlay.begin(), overlay.end())] { presenter.show(frame, shot, lines, area); });
  return true;
}

PictureSize Window::size() const {
  int width = 0;
  int height = 0;
  glfwGetFramebufferSize(parts_->desktop.window(), &width, &height);
  return {static_cast<std::uint32_t>(width), static_cast<std::uint32_t>(height)};
}

}  // namespace pawl
