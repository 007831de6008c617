#include <fmt/core.h>

#include "app/interrupt.hpp"
#include "app/pace.hpp"
#include "pawl/replay/playback.hpp"
#include "screens/panels/escape_menu.hpp"
#include "screens/panels/widgets.hpp"
#include "screens/screens.hpp"

namespace pawl::app {
namespace {

constexpr TickNumber seek_seconds = 5;
constexpr double slowest = 0.125;
constexpr double fastest = 16;

/// Where a recording is being watched, and how fast.
class Timeline {
 public:
  Timeline(const Context& context, const Recording& recording, TickNumber from, TickNumber to)
      : playback_(recording, context.game, context.execution), rate_(recording.info().tick_rate), from_(from), to_(to) {
    seek(from);
  }

  void press(Key key) {
    const TickNumber leap = seek_seconds * rate_;
    if (key == Key::space && tick() == to_) {
      seek(from_);
      paused_ = false;
    } else if (key == Key::space) {
      paused_ = !paused_;
    } else if (key == Key::left || key == Key::right) {
      key == Key::left ? rewind(leap) : skip(leap);
    } else if (key == Key::comma || key == Key::period) {
      key == Key::comma ? rewind(1) : skip(1);
      paused_ = true;
    } else if (key == Key::home || key == Key::end) {
      seek(key == Key::home ? from_ : to_);
    } else if (key == Key::up || key == Key::down) {
      speed_ = std::clamp(key == Key::up ? speed_ * 2 : speed_ / 2, slowest, fastest);
    }
  }

  void advance() {
    pace_.advance(is_running() ? speed_ * rate_ : 0);
    while (pace_.take_tick() && is_running()) {
      previous_ = playback_.frame();
      playback_.step();
    }
  }

  void draw(AppWindow& window, const AppWindow::Panels& panels) const {
    window.draw(previous_, playback_.frame(), is_running() ? pace_.fraction() : 1, panels);
  }

  [[nodiscard]] std::string status() const {
    const char* state = tick() == to_ ? "End" : (paused_ ? "Paused" : "Playing");
    return fmt::format("{}  {} / {}  tick {}  speed {}", state, time_of(tick()), time_of(to_), tick(), speed_);
  }

  [[nodiscard]] TickNumber tick() const { return playback_.frame().tick; }

 private:
  [[nodiscard]] bool is_running() const { return !paused_ && tick() < to_; }
  [[nodiscard]] std::string time_of(TickNumber tick) const {
    return fmt::format("{}:{:02}", tick / rate_ / 60, tick / rate_ % 60);
  }

  void rewind(TickNumber ticks) { seek(tick() - std::min(ticks, tick() - from_)); }
  void skip(TickNumber ticks) { seek(tick() + std::min(ticks, to_ - tick())); }
  void seek(TickNumber tick) {
    playback_.seek(tick);
    previous_ = playback_.frame();
  }

  FramePlayback playback_;
  Frame previous_;
  Pace pace_;
  std::uint32_t rate_;
  TickNumber from_;
  TickNumber to_;
  double speed_ = 1;
  bool paused_ = false;
};

}  // namespace

TickNumber watch(const Context& context, const Recording& recording, TickNumber from, TickNumber to) {
  Timeline timeline(context, recording, from, to);
  const Interrupt interrupt;
  const std::shared_ptr<AppWindow> window = AppWindow::open(context);
  const Help help{
      {"Replay",
       {"Space: pause", "Left, Right: seek", "Comma, period: step", "Up, Down: speed", "Home, End: the ends"}},
      camera_help(false)};
  EscapeMenu menu;
  std::vector<Key> pressed;
  for (bool ending = false; !ending;) {
    // In this order, keys that were pressed before the end still count.
    ending = interrupt.requested();
    ending = !window->viewer().poll() || ending;
    timeline.advance();
    timeline.draw(*window, [&](std::span<const Key> keys) {
      for (const Key key : keys) {
        if (key == Key::escape) {
          menu.go_back();
        } else if (!menu.is_open()) {
          pressed.push_back(key);
        }
      }
      show_hint(timeline.status());
      ending = (menu.is_open() && menu.show(*window, help, "Leave")) || ending;
      window->viewer().set_mode(menu.is_open() ? render::InputMode::menu : render::InputMode::play);
    });
    for (const Key key : std::exchange(pressed, {})) {
      timeline.press(key);
    }
  }
  return timeline.tick();
}

}  // namespace pawl::app
