#include "window/viewer.hpp"

#include <algorithm>
#include <chrono>
#include <future>
#include <thread>

#include "interface/captions.hpp"
#include "interface/interface.hpp"
#include "sound/speakers.hpp"
#include "view/camera_rig.hpp"
#include "window/desktop.hpp"
#include "window/input.hpp"
#include "window/presenter.hpp"

namespace pawl::render {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::chrono::milliseconds patience{2};
/// After a stall, the camera flies and turns on by no more than this many seconds.
constexpr float longest_flight = 0.1F;
/// Dear ImGui takes this many frames to open a panel, move the focus into it, and ask for the keyboard.
constexpr int settling_frames = 4;
/// Past these, text is unreadable or the fonts outgrow an image.
constexpr float least_scale = 0.5F;
constexpr float greatest_scale = 3;

float seconds_since(Clock::time_point then) { return std::chrono::duration<float>(Clock::now() - then).count(); }

bool is_acting(const Controls& controls) {
  const auto down = [](Button button) { return button.held || button.pressed; };
  return down(controls.primary) || down(controls.secondary) || down(controls.use) ||
         std::ranges::any_of(controls.extra, down);
}

}  // namespace

struct Viewer::Parts {
  /// First, before a driver has started threads.
  Speakers speakers;
  Desktop desktop;
  Interface interface;
  Input input{desktop.window()};
  Presenter presenter;
  Preferences preferences;
  CameraRig rig;
  Lens lens{std::make_shared<const Frame>(), {}, {}, {}, rig.figures()};
  EffectLog effects;
  Clock::time_point polled = Clock::now();
  Clock::time_point aimed = polled;
  Clock::time_point touched = polled;
  /// The interface has yet to see an event that was dealt.
  bool owes_frame = false;
  bool deferring = false;
  bool screenshot_wanted = false;
  std::optional<Picture> screenshot;
  /// Last, so that the picture under way ends before anything that it uses.
  std::future<std::optional<Picture>> drawing;

  Parts(const std::string& title, const GraphicsOptions& options)
      : desktop(title, options.size), presenter(desktop.window(), options), preferences{.quality = options.quality} {
    // Only now is it certain that something can be drawn in it.
    glfwShowWindow(desktop.window());
  }

  void move_camera(float seconds) {
    const glm::vec2 sense(1, preferences.inverted_pitch ? -1 : 1);
    rig.turn(preferences.sensitivity * sense * input.take_turn(seconds));
    rig.zoom(input.take_notches());
  }

  void apply_camera_keys(const Frame& frame) {
    for (const CameraKey key : input.take_camera_keys()) {
      switch (key) {
        case CameraKey::toggle:
          rig.toggle(frame);
          break;
        case CameraKey::next_player:
          rig.follow_next(frame);
          break;
        case CameraKey::reframe:
          rig.reframe();
          break;
      }
    }
  }

  void run_interface(PictureSize size, const std::function<void()>& panels) {
    input.steer();
    interface.run(size, std::clamp(desktop.density() * preferences.interface_size, least_scale, greatest_scale),
                  panels);
  }

  /// However slow pictures are, the interface keeps up with the user.
  void answer_events(const std::function<void()>& panels) {
    while (!deferring && (std::exchange(owes_frame, false) || input.deal())) {
      const PictureSize size = desktop.size();
      for (int frame = 0; frame < settling_frames; ++frame) {
        run_interface(size, panels);
      }
    }
    move_camera(0);
  }

  /// Passes on what the last picture threw.
  bool finish_drawing() {
    if (drawing.valid()) {
      if (drawing.wait_for(patience) != std::future_status::ready) {
        return false;
      }
      if (std::optional<Picture> copy = drawing.get()) {
        screenshot = std::move(copy);
        screenshot_wanted = false;
      }
    }
    return true;
  }
};

Viewer::Viewer(const std::string& title, const GraphicsOptions& options)
    : parts_(std::make_unique<Parts>(title, options)) {}

Viewer::~Viewer() = default;

bool Viewer::poll() {
  Parts& parts = *parts_;
  const float seconds = std::min(seconds_since(parts.polled), longest_flight);
  parts.polled = Clock::now();
  parts.rig.fly(parts.input.flight() * seconds);
  if (parts.input.poll()) {
    parts.touched = parts.polled;
  }
  parts.deferring = false;
  parts.owes_frame = parts.input.deal() || parts.owes_frame;
  parts.move_camera(seconds);
  return glfwWindowShouldClose(parts.desktop.window()) == GLFW_FALSE;
}

bool Viewer::draw(const Frame& previous, const Frame& current, Fixed fraction, const std::function<void()>& panels) {
  Parts& parts = *parts_;
  // Effects count even in frames that are never shown.
  parts.effects.note(previous);
  parts.effects.note(current);
  parts.speakers.play(previous, current);
  std::vector<AgedEffect> effects = parts.effects.at(current, to_float(fraction));
  parts.answer_events(panels);
  parts.apply_camera_keys(current);
  if (!parts.finish_drawing()) {
    return false;
  }
  if (!parts.desktop.visible()) {
    std::this_thread::sleep_for(patience);
    return false;
  }
  const PictureSize area = size();
  auto frame = std::make_shared<const Frame>(interpolate(previous, current, fraction));
  Shot shot = parts.rig.aim(*frame, area, seconds_since(parts.aimed));
  parts.aimed = Clock::now();
  parts.speakers.place(shot.camera, shot.followed);
  shot.effects = std::move(effects);
  shot.lettered = false;
  parts.lens = Lens(frame, shot.camera, shot.followed, area, parts.rig.figures());
  parts.run_interface(area, [&] {
    show_names(parts.lens);
    show_lines(frame->text, Corner::top_left);
    panels();
  });
  parts.drawing = std::async(
      std::launch::async, [&presenter = parts.presenter, frame, shot = std::move(shot), list = parts.interface.list(),
                           area, quality = parts.preferences.quality, copy = parts.screenshot_wanted] {
        presenter.set_quality(quality);
        return presenter.show(*frame, shot, list, area, copy);
      });
  return true;
}

Controls Viewer::read_controls() {
  const CameraRig& rig = parts_->rig;
  const Controls taken = parts_->input.take_controls();
  Controls controls = rig.followed() ? taken : Controls{};
  // Otherwise the player would veer as near and far things passed the middle of the view.
  const glm::vec2 heading = is_acting(controls) ? rig.heading_from_eye(lens().props()) : rig.heading();
  controls.yaw = std::clamp(to_fixed(heading.x), -pi, pi);
  controls.pitch = to_fixed(heading.y);
  return controls;
}

void Viewer::reset() {
  parts_->rig = {};
  parts_->effects = {};
  parts_->speakers.cut();
  parts_->lens = Lens(std::make_shared<const Frame>(), {}, {}, size(), parts_->rig.figures());
  parts_->input.take_keys();
}

void Viewer::recall(std::span<const Frame> earlier) {
  for (const Frame& frame : earlier) {
    parts_->effects.note(frame);
  }
}

void Viewer::cut_sound() { parts_->speakers.cut(); }
void Viewer::defer_events() { parts_->deferring = true; }
PictureSize Viewer::size() const { return parts_->desktop.size(); }
void Viewer::set_preferences(const Preferences& preferences) {
  parts_->preferences = preferences;
  set_volume(preferences.muted ? 0 : preferences.volume);
}

void Viewer::set_volume(float volume) { parts_->speakers.set_volume(volume); }

void Viewer::set_mode(InputMode mode) { parts_->input.set_mode(mode); }
InputMode Viewer::mode() const { return parts_->input.mode(); }
void Viewer::capture_mouse() { parts_->input.capture(true); }
bool Viewer::mouse_captured() const { return parts_->input.captured(); }
std::vector<Key> Viewer::read_keys() { return parts_->input.take_keys(); }
bool Viewer::held(Key key) const { return parts_->input.held(key); }
std::optional<glm::vec2> Viewer::take_click() { return parts_->input.take_click(); }
float Viewer::idle_seconds() const { return seconds_since(parts_->touched); }

void Viewer::follow(Seat seat) { parts_->rig.follow(seat); }
void Viewer::follow(ItemId item) { parts_->rig.follow(item); }
void Viewer::reframe() { parts_->rig.reframe(); }
void Viewer::fly_from(const Camera& camera) { parts_->rig.fly_from(camera); }
const Lens& Viewer::lens() const { return parts_->lens; }

void Viewer::request_screenshot() { parts_->screenshot_wanted = true; }
std::optional<Picture> Viewer::take_screenshot() { return std::exchange(parts_->screenshot, {}); }

}  // namespace pawl::render
