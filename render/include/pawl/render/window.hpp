// A window that shows frames and reads the keyboard, mouse and gamepad.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "pawl/render/view.hpp"
#include "pawl/sim/game.hpp"

namespace pawl {

namespace render {
class Viewer;
}

/// Keys that the window leaves to its caller, such as a replay screen.
// clang-format off
enum class Key : std::uint8_t {
  space, enter, escape, tab, left, right, up, down, comma, period, home, end, p,
  f1, f2, f3, f4, f5, f6, f7, f8, f9, f10, f11, f12
};
// clang-format on

/// Make and use it on the program's main thread, one at a time:
///
///     while (window.poll()) {
///       ... step with window.read_controls() whenever a tick is due ...
///       window.draw(previous, current, fraction);
///     }
///
/// It works its own cameras: C switches between following and flying, and N follows the next player.
/// A click captures the mouse, and Escape releases it.
class Window {
 public:
  /// Throws InputError for a size past the limit, and GraphicsError if there is no display or no Vulkan device.
  explicit Window(const std::string& title, const GraphicsOptions& options = {});
  Window(Window&& other) noexcept;
  Window& operator=(Window&& other) noexcept;
  ~Window();

  /// Takes in what the user did, without waiting. False once they have closed the window.
  bool poll();

  /// Switches to the camera that follows this seat. A new window flies free, starting from the overview.
  void follow(Seat seat);

  /// A press waits here until it is read. While the camera flies free, only yaw and pitch are set.
  /// While a button other than jump and run is down, those two point from the player's eye at the middle of the view.
  Controls read_controls();
  /// Presses since the last call, in order, the keyboard's repeats included.
  std::vector<Key> read_keys();

  /// Shows `interpolate(previous, current, fraction)`, with the `overlay` lines at the bottom left.
  /// Drawing goes on in the background, so that it never holds up a match. If the last picture is still under way or
  /// the window is minimised, this waits 2 ms and returns false: the caller's loop needs no sleep of its own.
  bool draw(const Frame& previous, const Frame& current, Fixed fraction, std::span<const std::string> overlay = {});

  [[nodiscard]] PictureSize size() const;

  /// Of the frames' sounds, from 0 to 1, which is where it starts. While it has only been 0, no audio device is opened.
  void set_volume(Fixed volume);

 private:
  std::unique_ptr<render::Viewer> viewer_;
};

}  // namespace pawl
